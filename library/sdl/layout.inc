// Measuring, placing and repeating objects. Each macro goes by an object's bounding box.

#ifndef (Sdl_Layout_Inc)
#declare Sdl_Layout_Inc = true;

#macro Centre_Of(Thing) ((min_extent(Thing) + max_extent(Thing)) / 2) #end
#macro Size_Of(Thing) (max_extent(Thing) - min_extent(Thing)) #end
#macro Radius_Of(Thing) (vlength(Size_Of(Thing)) / 2) #end

// The middle of the underside, and of the top.
#macro Base_Of(Thing) (Centre_Of(Thing) - y * Size_Of(Thing) / 2) #end
#macro Top_Of(Thing) (Centre_Of(Thing) + y * Size_Of(Thing) / 2) #end

// The object, standing on a point.
#macro Stand_On(Thing, Point)
  object { Thing translate Point - Base_Of(Thing) }
#end

// The object, centred on the origin and scaled so that its longest side is Length.
#macro Fit_To(Thing, Length)
  #local Sides = Size_Of(Thing);
  object { Thing translate -Centre_Of(Thing) scale Length / max(Sides.x, Sides.y, Sides.z) }
#end

// Count copies, Step apart, centred on the original's place.
#macro Row_Of(Thing, Count, Step)
  union {
    #for (I, 0, Count - 1)
      object { Thing translate Step * (I - (Count - 1) / 2) }
    #end
  }
#end

// Counts and Steps are vectors, with a component for each axis.
#macro Grid_Of(Thing, Counts, Steps)
  #local Line = Row_Of(Thing, Counts.x, x * Steps)
  #local Layer = Row_Of(Line, Counts.z, z * Steps)
  Row_Of(Layer, Counts.y, y * Steps)
#end

// Count copies around the y axis, each turned so that its front, the -z side, faces outwards.
#macro Ring_Of(Thing, Count, Radius)
  union {
    #for (I, 0, Count - 1)
      object { Thing translate -z * Radius rotate y * 360 * I / Count }
    #end
  }
#end

// An array of objects, standing on y = 0 in rows from back to front, Spacing apart.
#macro Gallery_Of(Things, Columns, Spacing)
  #local Count = dimension_size(Things, 1);
  #local Middle = <min(Columns, Count) - 1, 0, 1 - ceil(Count / Columns)> / 2;
  union {
    #for (I, 0, Count - 1)
      Stand_On(Things[I], Spacing * (<mod(I, Columns), 0, -div(I, Columns)> - Middle))
    #end
  }
#end

#end
