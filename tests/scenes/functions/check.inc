#macro Near(What, Found, Wanted, Margin)
  #if (!(vlength(<0, 0, 0> + Found - Wanted) <= Margin))
    #error concat(What, ": found ", vstr(3, <0, 0, 0> + Found, ", ", 0, 9))
  #end
#end

#macro Same(What, Found, Wanted) Near(What, Found, Wanted, 1e-6) #end
