{-# LANGUAGE GADTs #-}

-- | Flows as data: what a program builds, and "Control.Gear.Schedule" runs.
module Control.Gear.Flow
  ( Flow (..), Code (..), Gear (..), Inputs (..), use, gear, gearIO, goto, cellsOf, FlowError (..)
  ) where

import Control.Applicative (Applicative (..))
import Control.DeepSeq (NFData)
import Control.Exception (Exception, throw)
import Control.Gear.Cell
import Control.Monad (ap, liftM, liftM2)
import Control.Monad.Fix (MonadFix (..))
import Data.List (intercalate)
import Data.Typeable (TypeRep, Typeable)

-- | Wires gears together. The order in which it names them says nothing of the order in which they run.
data Flow a where
  Done :: a -> Flow a
  Then :: Flow b -> (b -> Flow a) -> Flow a
  Knot :: (a -> Flow a) -> Flow a
  Wire :: (Typeable a, NFData a) => String -> Code input a -> Inputs input -> Flow (Gear a)
  Goto :: Inputs (Flow (Gear a)) -> Flow (Gear a)

-- | How a gear gets its result from what its inputs give.
data Code input a where
  Pure :: Code a a
  Effect :: Code (IO a) a

instance Functor Flow where
  fmap = liftM

instance Applicative Flow where
  pure = Done
  (<*>) = ap
  liftA2 = liftM2
  first *> second = Then first (const second)

instance Monad Flow where
  (>>=) = Then

instance MonadFail Flow where
  fail = throw . userError

instance MonadFix Flow where
  mfix = Knot

-- | A gear's result, fully evaluated. 'fmap' picks one of several outputs.
data Gear a = Whole !(Cell a) | forall b. Part (b -> a) !(Cell b)

instance Functor Gear where
  fmap f (Whole cell) = Part f cell
  fmap f (Part pick cell) = Part (f . pick) cell

-- | The results that a gear waits for, and what it makes of them.
data Inputs a
  = Given a
  | Use (Gear a)
  | forall b. Mapped (b -> a) (Inputs b)
  | forall b c. Combined (b -> c -> a) (Inputs b) (Inputs c)

instance Functor Inputs where
  fmap = Mapped

instance Applicative Inputs where
  pure = Given
  liftA2 = Combined

-- | Waits for a gear.
use :: Gear a -> Inputs a
use = Use

-- | A pure step. It may run on any node.
gear :: (Typeable a, NFData a) => String -> Inputs a -> Flow (Gear a)
gear name = Wire name Pure

-- | A step with effects. It runs on the node that runs the flow.
gearIO :: (Typeable a, NFData a) => String -> Inputs (IO a) -> Flow (Gear a)
gearIO name = Wire name Effect

-- | Picks what follows from its inputs. A loop of these runs in constant space.
goto :: Inputs (Flow (Gear a)) -> Flow (Gear a)
goto = Goto

-- | What the inputs wait for, from left to right.
cellsOf :: Inputs a -> [SomeCell]
cellsOf inputs = go inputs []
  where
    go :: Inputs b -> [SomeCell] -> [SomeCell]
    go (Given _) !rest = rest
    go (Use (Whole cell)) rest = SomeCell cell : rest
    go (Use (Part _ cell)) rest = SomeCell cell : rest
    go (Mapped _ inner) rest = go inner rest
    go (Combined _ left right) rest = go left $! go right rest

-- | A fault in the wiring of a flow.
data FlowError
  = GearCycle [String] -- ^ Each of these waits for the next, and the last for the first.
  | WrongStandIn String TypeRep TypeRep -- ^ A gear, its type, and that of the code that was to replace it.
  | ForeignGear String -- ^ It was used in another flow before it had finished.
  deriving (Eq)

instance Exception FlowError

instance Show FlowError where
  show (GearCycle names) =
    "runFlow: these gears wait for each other: " ++ intercalate " -> " (map quoted (names ++ take 1 names))
  show (WrongStandIn name own other) =
    "replacing: the gear " ++ quoted name ++ " gives " ++ show own ++ ", but its stand-in gives " ++ show other
  show (ForeignGear name) = "runFlow: the gear " ++ quoted name ++ " belongs to another flow, and has not finished"

quoted :: String -> String
quoted name = '"' : name ++ "\""
