// expect: error 4
// The stray character is named, not the string that it leaves open; the one that never runs is not.
#if (0) @ #end
#debug `one"
#debug "two"
