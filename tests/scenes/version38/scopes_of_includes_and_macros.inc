Eq("an include starts without locals", defined(local.Setting), 0)
#local Setting = 5;
Eq("it has its own", local.Setting + global.Setting, 6)
