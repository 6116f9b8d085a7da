// A camera, lights and a backdrop that fit themselves to an object of any size.
// View is the direction from the object to the camera, such as <1, 1, -3>.

#ifndef (Sdl_Studio_Inc)
#declare Sdl_Studio_Inc = true;

#include "sdl/layout.inc"

// To the right of a camera that is level.
#macro Studio_Right(View)
  #local Across = vcross(View, y);
  #if (vlength(Across) = 0) #local Across = x; #end
  vnormalize(Across)
#end

// A camera Degrees wide, as near as it can be with the object's bounding box, grown by Margin, in the picture.
#macro Frame_With(Thing, View, Degrees, Margin)
  #local Back = vnormalize(View);
  #local Across = Studio_Right(View);
  #local Upward = vcross(Across, Back);
  #local Width = 2 * tan(radians(Degrees / 2));
  #local Height = Width * image_height / image_width;
  #local Reach = 0;
  #for (I, 0, 7)
    #local Corner = Size_Of(Thing) * (<mod(I, 2), mod(div(I, 2), 2), div(I, 4)> - 0.5);
    #local Room = 2 * max(abs(vdot(Corner, Across)) / Width, abs(vdot(Corner, Upward)) / Height);
    #local Reach = max(Reach, vdot(Corner, Back) + Room * (1 + Margin));
  #end
  camera {
    perspective
    location Centre_Of(Thing) + Back * Reach
    direction -Back
    right Across * Width
    up Upward * Height
  }
#end

#macro Frame(Thing, View) Frame_With(Thing, View, 30, 0.08) #end

// A soft key light from the upper left, a cool fill from the right and a rim light from behind.
#macro Studio_Lights(Thing, View)
  #local Reach = 8 * Radius_Of(Thing);
  #local Across = Studio_Right(View);
  #local Front = vcross(y, Across);
  light_source {
    Centre_Of(Thing) + Reach * (-0.55 * Across + 0.8 * y + 0.5 * Front), rgb <1, 0.96, 0.9> * 0.85
    area_light 0.35 * Reach * x, 0.35 * Reach * z, 9, 9 adaptive 1 circular orient jitter
  }
  light_source {
    Centre_Of(Thing) + Reach * (0.8 * Across + 0.25 * y + 0.6 * Front), rgb <0.85, 0.92, 1> * 0.32 shadowless
  }
  light_source { Centre_Of(Thing) + Reach * (0.45 * Across + 0.6 * y - 0.8 * Front), rgb 0.22 shadowless }
#end

// A floor under the object, and a sky that brightens overhead, for metal and glass to reflect.
#macro Studio_Backdrop(Thing, Colour)
  plane {
    y, min_extent(Thing).y - 1e-4 * Radius_Of(Thing)
    pigment { color rgb Colour }
    finish { ambient 0.06 diffuse 0.85 }
  }
  sky_sphere {
    pigment {
      gradient y
      color_map { [0 rgb Colour * 0.8] [0.12 rgb Colour * 0.35] [0.55 rgb 0.55] [0.75 rgb 1.1] }
    }
  }
#end

// All three, and the object.
#macro Studio(Thing, View)
  Frame(Thing, View)
  Studio_Lights(Thing, View)
  Studio_Backdrop(Thing, <0.62, 0.63, 0.66>)
  object { Thing }
#end

#end
