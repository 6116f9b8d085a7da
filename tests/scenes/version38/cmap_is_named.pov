// expect: ok
// message: 'cmap' is ignored
#version 3.8;
global_settings { assumed_gamma 1 }
text { ttf "timrom.ttf" cmap { 3, 1 charset utf8 } "a" 0.1, 0 }
