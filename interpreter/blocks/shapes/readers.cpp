#include "interpreter/blocks/shapes/readers.h"

#include "interpreter/blocks/shapes/basic.h"
#include "interpreter/blocks/shapes/curves.h"
#include "interpreter/blocks/shapes/implicit.h"
#include "interpreter/blocks/shapes/meshes.h"

namespace sdl {

std::span<const ShapeReader> shape_readers() {
  static constexpr ShapeReader readers[] = {
      {Keyword::sphere, read_sphere},
      {Keyword::cylinder, read_cylinder},
      {Keyword::box, read_box},
      {Keyword::cone, read_cone},
      {Keyword::disc, read_disc},
      {Keyword::plane, read_plane},
      {Keyword::quadric, read_quadric},
      {Keyword::smooth_triangle, read_smooth_triangle},
      {Keyword::torus, read_torus},
      {Keyword::triangle, read_triangle},
      {Keyword::blob, read_blob},
      {Keyword::lathe, read_lathe},
      {Keyword::ovus, read_ovus},
      {Keyword::prism, read_prism},
      {Keyword::sor, read_sor},
      {Keyword::sphere_sweep, read_sphere_sweep},
      {Keyword::text, read_text},
      {Keyword::mesh, read_mesh},
      {Keyword::mesh2, read_mesh2},
      {Keyword::bicubic_patch, read_bicubic_patch},
      {Keyword::polygon, read_polygon},
      {Keyword::height_field, read_height_field},
      {Keyword::isosurface, read_isosurface},
      {Keyword::parametric, read_parametric},
      {Keyword::poly, read_poly},
      {Keyword::cubic, read_cubic},
      {Keyword::quartic, read_quartic},
      {Keyword::polynomial, read_polynomial},
      {Keyword::tanglecube, read_tanglecube},
      {Keyword::superellipsoid, read_superellipsoid},
      {Keyword::julia_fractal, read_julia_fractal},
      {Keyword::mandelbulb, read_mandelbulb},
  };
  return readers;
}

}  // namespace sdl
