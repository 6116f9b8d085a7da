#pragma once

#include "geometry/shapes/box.h"
#include "geometry/shapes/cone.h"
#include "geometry/shapes/disc.h"
#include "geometry/shapes/plane.h"
#include "geometry/shapes/quadric.h"
#include "geometry/shapes/sphere.h"
#include "geometry/shapes/torus.h"
#include "geometry/shapes/triangle.h"
