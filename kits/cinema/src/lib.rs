//! The cinema kit: a camera that frames two subjects, and arbiters that cut between shots.

mod channels;
mod clear_shot;
mod sequence;
mod state;
mod toric;
mod two_shot;

camkit_api::export_kit!(|kit| kit
    .camera::<two_shot::TwoShot>("two_shot", "Holds two subjects at chosen places on the screen")
    .arbiter::<clear_shot::ClearShot>("clear_shot", "Prefers a camera that can see its target")
    .arbiter::<sequence::Sequence>("sequence", "Plays a list of timed shots")
    .arbiter::<state::ByState>("state", "Chooses a camera by the state that the game has set"));
