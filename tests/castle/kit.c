/* The telephoto kit, for a program or a native plugin to link in. */

#include "../../kits/telephoto/telephoto.c"

CAMKIT_EXPORT const CamkitEntry *castle_kit(void) {
    return &camkit_kit;
}
