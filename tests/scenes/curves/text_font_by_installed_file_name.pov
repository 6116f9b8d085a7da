// expect: ok
// options: --strict
#version 3.7;
global_settings { assumed_gamma 1 }
#declare Plain = text { ttf "DejaVuSans.ttf" "wide words" 1, 0 }
#declare Bold = text { ttf "dejavusans-bold.TTF" "wide words" 1, 0 }
#declare Family = text { ttf "DejaVu Sans" "wide words" 1, 0 }
#if (max_extent(Plain).x != max_extent(Family).x) #error "the file and its family differ" #end
#if (max_extent(Bold).x < 1.05 * max_extent(Plain).x) #error "the bold file was not used" #end
