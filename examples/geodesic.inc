// Geodesic spheres and domes. A net is a dictionary of two growing arrays: `points`, on the unit sphere, and
// `faces`, each a vector of three indexes into them.
#ifndef (Geodesic_Inc)
#declare Geodesic_Inc = true;

#macro Geo_Count(List) dimension_size(List, 1) #end

// The list is passed by reference, so this takes no longer as it grows.
#macro Geo_Append(List, Item) #declare List[Geo_Count(List)] = Item; #end

// The same for both directions of an edge.
#macro Geo_Edge_Key(A, B) vstr(2, <min(A, B), max(A, B)>, "-", 0, 0) #end

#macro Geo_Icosahedron()
  #local Net = dictionary { .points: array { y, -y }, .faces: array };
  #for (I, 0, 9)
    #local Height = (mod(I, 2) = 0 ? 1 : -1);
    Geo_Append(Net.points, vnormalize(vrotate(<2, Height, 0>, 36 * I * y)))
    #local (Here, Next, Beyond) = (2 + I, 2 + mod(I + 1, 10), 2 + mod(I + 2, 10));
    Geo_Append(Net.faces, <Here, Next, Beyond>)
    Geo_Append(Net.faces, <Here, Beyond, mod(I, 2)>)
  #end
  Net
#end

// The index of the point between two others. `Known` remembers it for the face beyond the edge.
#macro Geo_Midpoint(Net, Known, A, B)
  #local Key = Geo_Edge_Key(A, B);
  #ifndef (Known[Key])
    #declare Known[Key] = Geo_Count(Net.points);
    Geo_Append(Net.points, vnormalize(Net.points[A] + Net.points[B]))
  #end
  Known[Key]
#end

// A sphere whose faces have been quartered `Levels` times, by default twice.
#macro Geo_Sphere(optional Levels)
  #ifndef (local.Levels) #local Levels = 2; #end
  #local Net = Geo_Icosahedron();
  #for (Level, 1, Levels)
    #local (Coarse, Net.faces, Known) = (Net.faces, array, dictionary);
    #for (I, 0, Geo_Count(Coarse) - 1)
      #local <A, B, C> = Coarse[I];
      #local (AB, BC, CA) =
        (Geo_Midpoint(Net, Known, A, B), Geo_Midpoint(Net, Known, B, C), Geo_Midpoint(Net, Known, C, A));
      Geo_Append(Net.faces, <A, AB, CA>)
      Geo_Append(Net.faces, <B, BC, AB>)
      Geo_Append(Net.faces, <C, CA, BC>)
      Geo_Append(Net.faces, <AB, BC, CA>)
    #end
  #end
  Net
#end

// Its upper half.
#macro Geo_Dome(optional Levels)
  #local Net = Geo_Sphere(local.Levels);
  #local (All, Net.faces) = (Net.faces, array);
  #for (I, 0, Geo_Count(All) - 1)
    #local <A, B, C> = All[I];
    #if (Net.points[A].y + Net.points[B].y + Net.points[C].y > 0) Geo_Append(Net.faces, All[I]) #end
  #end
  Net
#end

// One object: a strut along each edge, and a ball at each joint. `Style` may have these entries:
//   strut   the struts' radius, 0.012 by default
//   joint   the balls' radius, by default twice that
//   panel   a texture for panels between the struts; without it there are none
#macro Geo_Frame(Net, optional Style)
  #local Strut = 0.012;
  #local optional Strut = local.Style.strut;
  #local Joint = 2 * Strut;
  #local optional Joint = local.Style.joint;
  #local Drawn = dictionary;
  union {
    #for (I, 0, Geo_Count(Net.faces) - 1)
      #local <A, B, C> = Net.faces[I];
      #local Round = array { A, B, C, A };
      #for (Side, 0, 2)
        #local (From, To) = (Round[Side], Round[Side + 1]);
        #if (Geo_Is_New(Drawn, From, From)) sphere { Net.points[From], Joint } #end
        #if (Geo_Is_New(Drawn, From, To)) cylinder { Net.points[From], Net.points[To], Strut } #end
      #end
      #ifdef (local.Style.panel)
        triangle { Net.points[A], Net.points[B], Net.points[C] texture { Style.panel } }
      #end
    #end
  }
#end

// True only the first time that it is asked about an edge.
#macro Geo_Is_New(Seen, A, B)
  #local Key = Geo_Edge_Key(A, B);
  #local Is_New = !defined(Seen[Key]);
  #declare Seen[Key] = true;
  Is_New
#end

#end
