// expect: ok
// message: cannot find the font 'no_such_font.ttf'
#version 3.7;
#declare Word = text { ttf "no_such_font.ttf" "Hello" 1, 0 }
#if (max_extent(Word).x < 1) #error "no other font was used" #end
