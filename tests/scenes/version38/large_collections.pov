// expect: ok
// A chain deeper than any stack is freed, and filling through a macro copies nothing.
#version 3.8;
global_settings { assumed_gamma 1 }
#declare Chain = dictionary;
#for (I, 1, 100000) #declare Chain = dictionary { .next: array { Chain } }; #end
#macro Plus_First(List, Number) #local Copy = List; (Number + Copy[0]) #end
#macro Put(Store, Number)
  #declare Store.list[Number] = Plus_First(Store.list, Number);
  #declare Store.table[str(Number, 0, 0)] = Number;
#end
#declare Data = dictionary { .list: array { 0 }, .table: dictionary };
#for (I, 0, 99999) Put(Data, I) #end
#if (Data.list[99999] + Data.table["5"] != 100004) #error "wrong value" #end
