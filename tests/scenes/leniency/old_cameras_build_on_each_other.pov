// expect: white
// Before version 3.5, a second camera changes the first.
#version 3.1;
camera { location 5*z look_at 9*x + 5*z }
camera { angle 10 }
plane { x, 4 pigment { rgb 1 } finish { ambient 1 } }
