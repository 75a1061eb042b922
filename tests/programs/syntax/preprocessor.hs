{-# LANGUAGE CPP #-}
#if __GLASGOW_HASKELL__ >= 706
{-# LANGUAGE LambdaCase #-}
#endif
#define LIMIT 3
#define TWICE(f, x) (f (f (x)))
#define SUFFIXED(name) name/**/One
#define LONG 1 + \
  2
#include "MachDeps.h"

main :: IO ()
main = do
  let valueOne = LONG /* a comment of C */
  print (TWICE(succ, TWICE((* 2),
                           LIMIT)), "LIMIT", SUFFIXED(value))
#if !defined(LIMIT) || LIMIT * 2 < 6
  putStrLn "first"
#  if 1
#    error not reached
#  endif
#elif MIN_VERSION_base(4,15,0) && !MIN_VERSION_base(4,16,0) && defined LONG
  putStrLn "second"
#else
  putStrLn "third"
#endif
#undef LIMIT
#ifndef LIMIT
  print ((\case () -> WORD_SIZE_IN_BITS) (), __LINE__)
#endif
