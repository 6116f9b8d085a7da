// expect: ok
// A pattern that is evaluated while the scene is read follows the #version in force. The values are POV-Ray's.
#version 3.1;
#declare Noise = function { pattern { bozo } }
#if (abs(Noise(0.3, 0.4, 0.7) - 0.4899) > 1e-4) #error "not the old noise" #end
#version 3.6;
#if (abs(Noise(0.3, 0.4, 0.7) - 0.5106) > 1e-4) #error "not the new noise" #end
