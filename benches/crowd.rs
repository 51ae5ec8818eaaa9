//! Configs with many channels.

/// Each channel has a target, and a rig with two cameras and a stage. The rigs are one `shared`, or each its `own`.
/// In a `busy` config, the edit also disables a camera that is bound to each channel, and renames a group for each.
pub fn crowd_config(shape: &str, channels: usize, fov: u32) -> String {
    let rigs = if shape == "shared" { 1 } else { channels };
    let channel = |id| {
        format!(
            "[[manager.channels]]\ntarget = 'p{id}'\nrig = 'r{}'\n[world.targets.p{id}]\nposition = [{id}, 0, 0]\n",
            id % rigs
        )
    };
    let rig = |id| {
        format!(
            "[rigs.r{id}.cameras]
            near = {{ type = 'chase', priority = 1, lens.fov = {fov}, stages = [{{ type = 'noise' }}] }}
            far = {{ type = 'follow', props.offset = [0, {fov}, 9] }}\n"
        )
    };
    let more = |id| {
        format!(
            "[rigs.r{id}.cameras.bound]\nscope = 'true_unique'\nbound_channel = {id}\nenabled = {}
            [world.groups.g{id}_{fov}]\nmembers = ['p{id}']\n",
            fov == 50
        )
    };
    let mut config = "[manager]\nenable_instanced_channels = true\n".to_owned();
    config.extend((0..channels).map(channel));
    config.extend((0..rigs).map(rig));
    config.extend((0..rigs).filter(|_| shape == "busy").map(more));
    config
}
