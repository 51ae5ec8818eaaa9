//! The pixels of a screen or a screenshot.

use std::io::Cursor;

pub struct Picture {
    pub size: [usize; 2],
    pub rgb: Vec<u8>,
}

impl Picture {
    pub fn decode(png: &[u8]) -> Self {
        let mut reader = png::Decoder::new(Cursor::new(png)).read_info().unwrap();
        let mut rgb = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut rgb).unwrap();
        Self { size: [info.width as usize, info.height as usize], rgb }
    }

    /// The colour at a place, given as fractions from the top left.
    pub fn pixel(&self, x: f64, y: f64) -> &[u8] {
        let index = (y * self.size[1] as f64) as usize * self.size[0] + (x * self.size[0] as f64) as usize;
        &self.rgb[3 * index..][..3]
    }

    /// Which of red, green and blue is strongest there.
    pub fn hue(&self, x: f64, y: f64) -> &'static str {
        let pixel = self.pixel(x, y);
        ["red", "green", "blue"][(0..3).max_by_key(|channel| pixel[*channel]).unwrap()]
    }
}
