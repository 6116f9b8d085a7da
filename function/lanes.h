#pragma once

#include "core/packet.h"
#include "function/function.h"

namespace sdl {

/// `evaluate` at each point of a packet, for a function of at most three parameters. `results` has a packet
/// for each of the function's. Only noise differs from that of single points, in its last digits.
void evaluate(const Function& function, const Packet<Vec3>& points, int count, Packet<double>* results);

}  // namespace sdl
