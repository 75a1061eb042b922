{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | What a program gets when it imports "GHC.Prim": the primitives with the types that GHC gives them.
module GHC.Prim.Public
  ( module GHC.Prim, module GHC.Prim.Arrays, module GHC.Prim.Derived, fork#, forkOn#, TYPE, RuntimeRep (..)
  , Proxy#, proxy#, keepAlive#, fetchSubIntArray#, atomicReadIntArray#, atomicModifyMutVar#
  ) where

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

-- | A value that only carries a type.
data Proxy# (a :: k) = Proxy#

proxy# :: forall {k} (a :: k). Proxy# a
proxy# = Proxy#

-- | Keeps a value alive while an action runs.
keepAlive# :: v -> State# RealWorld -> (State# RealWorld -> (# State# RealWorld, a #)) -> (# State# RealWorld, a #)
keepAlive# kept s0 action = case action s0 of (# s1, result #) -> case touch# kept s1 of !s2 -> (# s2, result #)

-- | Subtracts atomically, and gives the old value.
fetchSubIntArray# :: MutableByteArray# s -> Int# -> Int# -> State# s -> (# State# s, Int# #)
fetchSubIntArray# array at amount = fetchAddIntArray# array at (negateInt# amount)

-- | Reads with a full barrier.
atomicReadIntArray# :: MutableByteArray# s -> Int# -> State# s -> (# State# s, Int# #)
atomicReadIntArray# array at = fetchAddIntArray# array at 0#

-- | The function must give a pair: the new contents, and the result.
atomicModifyMutVar# :: MutVar# s a -> (a -> b) -> State# s -> (# State# s, c #)
atomicModifyMutVar# variable change s0 =
  case atomicApplyMutVar# variable (unsafeCoerce change) s0 of (# s1, pair #) -> (# s1, snd pair #)
