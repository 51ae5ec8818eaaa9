// A game that is Z-up, left-handed and in centimetres. Its rig is in `cameras.pak`, and its kit is linked in.
// `game play` saves in mid-blend and plays on, and `game resume` starts from that save. `../csharp/Castle.cs` is its twin.

#include <camkit_host.h>

#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>
#include <stdexcept>
#include <string>

extern "C" const CamkitEntry *castle_kit();

namespace {

const int CLIMB_TICK = 60, SAVE_TICK = 100, LAST_TICK = 240;
const double CEILING = 200;

using Pack = std::map<std::string, std::string>;

void check(CamkitHostStatus status) {
    if (status != CAMKIT_HOST_OK) throw std::runtime_error(camkit_host_last_error());
}

// Each path and each file ends in NUL.
Pack read_pack() {
    std::ifstream file("cameras.pak", std::ios::binary);
    Pack pack;
    for (std::string path; std::getline(file, path, '\0');) std::getline(file, pack[path], '\0');
    return pack;
}

const char *read_file(void *context, const char *path) {
    const Pack &pack = *static_cast<const Pack *>(context);
    const auto found = pack.find(path);
    if (found != pack.end()) camkit_host_give_file(found->second.data(), found->second.size());
    return nullptr;
}

// The world is one stone ceiling.
bool sweep(void *, const CamkitHostCast *cast, CamkitHostHit *hit) {
    const double x = cast->to[0] - cast->from[0], y = cast->to[1] - cast->from[1], rise = cast->to[2] - cast->from[2];
    const double room = CEILING - cast->radius - cast->from[2];
    if (cast->layer_count != 1 || std::strcmp(cast->layers[0], "stone") != 0 || rise <= room) return false;
    hit->distance = room > 0 ? std::sqrt(x * x + y * y + rise * rise) * room / rise : 0;
    hit->normal[2] = -1;
    return true;
}

// The tick, the camera, whether it blends and cuts, and then the bits of each number.
void print(int tick, const CamkitHostView &view) {
    std::printf("%d %s %d %d", tick, view.camera, view.blending, view.cut);
    const double *eye = view.position, *turn = view.rotation;
    for (double number : {eye[0], eye[1], eye[2], turn[0], turn[1], turn[2], turn[3], view.fov, view.heading}) {
        std::uint64_t bits;
        std::memcpy(&bits, &number, sizeof bits);
        std::printf(" %016" PRIx64, bits);
    }
    std::printf("\n");
}

void save(CamkitHost host) {
    const void *bytes;
    size_t length;
    check(camkit_host_save_state(host, &bytes, &length));
    std::ofstream("castle.save", std::ios::binary).write(static_cast<const char *>(bytes), std::streamsize(length));
}

void load(CamkitHost host) {
    std::ifstream file("castle.save", std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(file), {});
    check(camkit_host_load_state(host, bytes.data(), bytes.size()));
}

} // namespace

int main(int, char **arguments) {
    Pack pack = read_pack();
    CamkitHostOptions options = {};
    options.size = sizeof options;
    options.read_file = read_file;
    options.file_context = &pack;
    CamkitHost host;
    check(camkit_host_create(&options, &host));
    check(camkit_host_set_space_preset(host, "unreal"));
    check(camkit_host_link_kit(host, castle_kit()));
    check(camkit_host_load(host, "cameras/main.toml"));
    check(camkit_host_start(host));

    const bool resumes = std::string(arguments[1]) == "resume";
    if (resumes) load(host);
    for (int tick = resumes ? SAVE_TICK + 1 : 1; tick <= LAST_TICK; tick++) {
        const CamkitHostTransform knight = {sizeof knight, nullptr, {5.0 * tick, tick * (200 - tick) / 50.0, 0}, {0, 0, 0, 1}};
        check(camkit_host_set_target(host, "knight", &knight));
        if (tick == CLIMB_TICK) check(camkit_host_set_priority(host, "ch0/tower", 1));
        check(camkit_host_step_with(host, 1.0 / 60, sweep, nullptr, nullptr));

        CamkitHostView view = {};
        view.size = sizeof view;
        check(camkit_host_get_view(host, 0, &view));
        print(tick, view);
        if (tick == SAVE_TICK) save(host);
    }
    check(camkit_host_close(host));
}
