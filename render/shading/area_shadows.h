#pragma once

#include "render/shading/shadows.h"

namespace sdl {

/// Whether `cast_from_area` beats taking the receivers one by one, where `lit` of them need it.
bool is_cast_point_by_point(const LightArea& area, int lit, int receivers);

/// `cast_shadows` for an area light: each point of its grid sends a packet to all the receivers.
void cast_from_area(ShadingContext& context, const Light& light, const Receivers<packet_size>& receivers,
                    const LightRays<packet_size>& to_centre, Packet<Rgb>& colors);

}  // namespace sdl
