//! The plugin in a real `App` with no renderer. It is one program, because Bevy is slow to link.

mod cameras;
mod cuts;
mod game;
mod hosting;
mod live;
mod screen;
mod targets;
