// expect: ok
// Assignment copies at every depth, while a lone name or member is passed by reference.
#version 3.8;
global_settings { assumed_gamma 1 }
#include "check.inc"
#declare A = dictionary { .inner: dictionary { .list: array { 1, 2 } } };
#declare B = A;
#declare B.inner.list[0] = 5;
#declare B.inner.list[2] = 6;
Eq("the original keeps its element", A.inner.list[0], 1)
Eq("and its size", dimension_size(A.inner.list, 1), 2)
#undef B.inner.list
Eq("and its entry", defined(A.inner.list), 1)
#declare A.self = A;
Eq("a dictionary holds its old self", defined(A.self.self), 0)
#macro Append(List, Item) #local List[dimension_size(List, 1)] = Item; #end
#macro Append_Inside(Outer, Item) Append(Outer.list, Item) #end
Append_Inside(A.inner, dictionary { .name: "third" })
EqS("a member of a member, by reference", A.inner.list[2].name, "third")
Eq("the copy inside is apart", dimension_size(A.self.inner.list, 1), 2)
#macro Change_Outer() #local A.added = 1; #local Sized[0] = 4; #end
#declare Sized = array[1] { 3 };
Change_Outer()
Eq("#local changes the nearest dictionary", A.added, 1)
Eq("and the nearest array", Sized[0], 4)
#macro Forget(Table, Key) #undef Table[Key] #end
Forget(A, "added")
Eq("#undef through a parameter", defined(A.added), 0)
#declare Grid = array[2][2];
#declare Grid[1][0] = dictionary;
#declare Grid[1][0].rows = array;
#declare Grid[1][0].rows[1] = array { "a", "b" }
EqS("arrays in a dictionary in an array", Grid[1][0].rows[1][1], "b")
#declare Empty = array {};
#declare Copy = Empty;
#ifdef (Empty[4]) #error "it is unset" #end
Eq("a test makes an array grow", dimension_size(Empty, 1), 5)
Eq("but not its copy", dimension_size(Copy, 1), 0)
Done(12)
