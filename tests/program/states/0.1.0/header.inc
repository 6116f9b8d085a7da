// Given to +HI by its full path.
