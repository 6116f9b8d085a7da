// Transformations. A macro named ..._Trans stands wherever `rotate` or `scale` can.

#ifndef (TRANSFORMS_INC_TEMP)
#declare TRANSFORMS_INC_TEMP = version;
#version 3.5;

#include "math.inc"

// Takes the axes to three vectors, and the origin to a point.
#macro Matrix_Trans(New_X, New_Y, New_Z, New_Origin)
  #local Rows = array[4] { New_X + 0 * x, New_Y + 0 * x, New_Z + 0 * x, New_Origin + 0 * x }
  transform {
    matrix <Rows[0].x, Rows[0].y, Rows[0].z, Rows[1].x, Rows[1].y, Rows[1].z,
            Rows[2].x, Rows[2].y, Rows[2].z, Rows[3].x, Rows[3].y, Rows[3].z>
  }
#end

#macro Shear_Trans(New_X, New_Y, New_Z) Matrix_Trans(New_X, New_Y, New_Z, 0) #end

#macro Axial_Scale_Trans(Axis, Factor)
  #local Unit = vnormalize(Axis);
  #local Gain = Unit * (Factor - 1);
  Shear_Trans(x + Unit.x * Gain, y + Unit.y * Gain, z + Unit.z * Gain)
#end

#macro Axis_Rotate_Trans(Axis, Degrees)
  Shear_Trans(vaxis_rotate(x, Axis, Degrees), vaxis_rotate(y, Axis, Degrees), vaxis_rotate(z, Axis, Degrees))
#end

#macro Rotate_Around_Trans(Degrees, Pivot)
  transform { translate -Pivot rotate Degrees translate Pivot }
#end

// The shortest turn from one direction to another.
#macro Reorient_Trans(Old, New)
  #local Hinge = vcross(vnormalize(Old), vnormalize(New));
  #if (vlength(Hinge) < 1e-10) #local Hinge = VPerp_To_Vector(Old); #end
  Axis_Rotate_Trans(Hinge, VAngleD(Old, New))
#end

// Turns the y axis to a direction.
#macro Point_At_Trans(Direction)
  #local Along = vnormalize(Direction);
  #local Across = VPerp_To_Vector(Along);
  Shear_Trans(Across, Along, vcross(Across, Along))
#end

// Centres an object's bounding box on the axes in a sum such as x + z.
#macro Center_Trans(Thing, Axes)
  transform { translate -Axes * (min_extent(Thing) + max_extent(Thing)) / 2 }
#end

// Moves the sides of an object's bounding box that are named in a sum such as x - y to a point.
#macro Align_Trans(Thing, Sides, Point)
  #local Signs = Sides + <0, 0, 0>;
  #local From_Low = Point - min_extent(Thing);
  #local From_High = Point - max_extent(Thing);
  transform {
    translate <select(Signs.x, From_Low.x, 0, From_High.x), select(Signs.y, From_Low.y, 0, From_High.y),
               select(Signs.z, From_Low.z, 0, From_High.z)>
  }
#end

// Carries an object along a spline, with its z axis towards the point that it reaches after Foresight, and
// leaning into turns.
#macro Spline_Trans(Path, Time, Sky, Foresight, Banking)
  #local Here = <0, 0, 0> + Path(Time);
  #local Ahead = vnormalize(Path(Time + Foresight) - Here);
  #local Sideways = VPerp_To_Plane(Sky, Ahead);
  #local Turn = VRotation(vcross(Sky, Here - Path(Time - Foresight)), Sideways, Sky);
  transform {
    rotate -z * degrees(atan(Banking * Turn))
    Matrix_Trans(Sideways, vcross(Ahead, Sideways), Ahead, Here)
  }
#end

#macro vtransform(Point, Transformation)
  #local Apply = function { transform { Transformation } }
  #local At = Point + <0, 0, 0>;
  Apply(At.x, At.y, At.z)
#end

#macro vinv_transform(Point, Transformation)
  vtransform(Point, transform { Transformation inverse })
#end

#version TRANSFORMS_INC_TEMP;
#end
