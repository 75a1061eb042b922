{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What a program gets when it imports "GHC.Prim": the primitives with the types that GHC gives them.
module GHC.Prim.Public
  (module GHC.Prim, module GHC.Prim.Arrays, module GHC.Prim.Derived, fork#, forkOn#, TYPE, RuntimeRep (..)) where

import Data.Kind (Type)
import GHC.Prim hiding (fork#)
import qualified GHC.Prim as Own (fork#)
import GHC.Prim.Arrays
import GHC.Prim.Derived
import Unsafe.Coerce (unsafeCoerce)

-- | How values are stored.
data RuntimeRep
  = TupleRep [RuntimeRep] | SumRep [RuntimeRep] | LiftedRep | UnliftedRep | IntRep | WordRep | Int64Rep | Word64Rep
  | AddrRep | FloatRep | DoubleRep
  deriving (Show)

-- | Every type of values has the kind 'Type' here, however it is stored.
type TYPE (rep :: RuntimeRep) = Type

-- | Starts a thread. The argument must be an action.
fork# :: a -> State# RealWorld -> (# State# RealWorld, ThreadId# #)
fork# action = Own.fork# (unsafeCoerce action)

-- | 'fork#', since any worker may run any thread.
forkOn# :: Int# -> a -> State# RealWorld -> (# State# RealWorld, ThreadId# #)
forkOn# _ = fork#
