// Macros for arrays. All but the last take arrays of one dimension.

#ifndef (ARRAYS_INC_TEMP)
#declare ARRAYS_INC_TEMP = version;
#version 3.5;

#macro Rand_Array_Item(Items, Stream)
  #local Count = dimension_size(Items, 1);
  Items[min(floor(rand(Stream) * Count), Count - 1)]
#end

#macro Resize_Array(Items, Count)
  #local Resized = array[Count];
  #for (I, 0, min(Count, dimension_size(Items, 1)) - 1)
    #ifdef (Items[I]) #local Resized[I] = Items[I]; #end
  #end
  #declare Items = Resized;
#end

#macro Reverse_Array(Items)
  #local Last = dimension_size(Items, 1) - 1;
  #local Reversed = array[Last + 1];
  #for (I, 0, Last)
    #ifdef (Items[I]) #local Reversed[Last - I] = Items[I]; #end
  #end
  #declare Items = Reversed;
#end

// Redefine these two to sort anything but floats.
#macro Sort_Compare(Items, I, J) (Items[I] < Items[J]) #end

#macro Sort_Swap_Data(Items, I, J)
  #local Held = Items[I];
  #declare Items[I] = Items[J];
  #declare Items[J] = Held;
#end

// Sinks an item to its place in the heap that lies from First to Last.
#macro Arrays_Sink(Items, Start, First, Last)
  #local Parent = Start;
  #while (2 * Parent - First < Last)
    #local Child = 2 * Parent - First + 1;
    #if (Child < Last)
      #if (Sort_Compare(Items, Child + 0, Child + 1)) #local Child = Child + 1; #end
    #end
    #if (!Sort_Compare(Items, Parent + 0, Child + 0)) #break #end
    Sort_Swap_Data(Items, Parent + 0, Child + 0)
    #local Parent = Child;
  #end
#end

// Heapsort: it needs no recursion, and no input makes it slow.
#macro Sort_Partial_Array(Items, First, Last)
  #for (Top, floor((First + Last) / 2), First, -1) Arrays_Sink(Items, Top, First, Last) #end
  #for (Bottom, Last, First + 1, -1)
    Sort_Swap_Data(Items, First + 0, Bottom + 0)
    Arrays_Sink(Items, First, First, Bottom - 1)
  #end
#end

#macro Sort_Array(Items) Sort_Partial_Array(Items, 0, dimension_size(Items, 1) - 1) #end

// Writes values from 0 to 1, in up to three dimensions, as a density file of 8 or 16 bits.
#macro ARRAYS_WriteDF3(Values, Name, Bits)
  #if (Bits != 8 & Bits != 16) #error "ARRAYS_WriteDF3 writes 8 or 16 bits" #end
  #local Rank = dimensions(Values);
  #if (Rank > 3) #error "ARRAYS_WriteDF3 takes an array of up to three dimensions" #end
  #local Sides = array[3] { 1, 1, 1 }
  #for (I, 1, Rank) #local Sides[I - 1] = dimension_size(Values, I); #end
  #fopen Arrays_File Name write
  #write (Arrays_File, uint16be <Sides[0], Sides[1], Sides[2]>)
  #for (K, 0, Sides[2] - 1)
    #for (J, 0, Sides[1] - 1)
      #for (I, 0, Sides[0] - 1)
        #if (Rank = 1) #local Value = Values[I];
        #elseif (Rank = 2) #local Value = Values[I][J];
        #else #local Value = Values[I][J][K];
        #end
        #if (Bits = 8) #write (Arrays_File, uint8 Value * 255)
        #else #write (Arrays_File, uint16be Value * 65535)
        #end
      #end
    #end
  #end
  #fclose Arrays_File
#end

#version ARRAYS_INC_TEMP;
#end
