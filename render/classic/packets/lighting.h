#pragma once

#include "render/classic/packets/layers.h"

namespace sdl::classic {

bool packets_can_light(const Shared& shared, const Appearance& look);

/// `local_color`, for packets.
void find_local_colors(Context& context, const Surfaces& surfaces, std::span<const LayerPacket> layers,
                       Packet<Rgb>& colors);

}  // namespace sdl::classic
