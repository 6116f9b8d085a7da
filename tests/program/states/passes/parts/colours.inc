#declare Saved = x; #declare New = y;
