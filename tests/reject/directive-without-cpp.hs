-- stderr: directive-without-cpp.hs:3:1
-- stderr: needs the extension CPP
#ifdef DEBUG
main = return ()
#endif
