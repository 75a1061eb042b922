{-# LANGUAGE LambdaCase #-}

-- | Where a gear's result goes, and who waits for it. Only the thread that runs a flow changes its cells.
--
-- Note [Merging]
--
-- A @goto@ gives the result of the gear that it leads to. If it waited for that gear, a loop would leave a chain
-- of waiting cells. So the two cells are merged: the new one points to the old, and dies with its turn of the loop.
module Control.Gear.Cell
  ( Cell, SomeCell (..), Origin (..), Maker (..), Contents (..), newCell, contents, fill, whenFilled, awaitFrom, merge
  ) where

import Data.IORef
import GHC.Fingerprint.Type (Fingerprint)

-- | A result to come.
newtype Cell a = Cell (IORef (State a))
  deriving (Eq)

-- | A cell of any type.
data SomeCell = forall a. SomeCell !(Cell a)

-- | The number of the gear that gave a result, and under checkpoints a digest of the result.
data Origin = Origin {originNumber :: !Int, originDigest :: !Fingerprint}

-- | The gear that is to fill a cell. In a knot, its name and its inputs are not known at first.
data Maker = Maker {makerFlow :: !(IORef Int), makerNumber :: !Int, makerName :: String, makerInputs :: [SomeCell]}

-- | What can be seen of a cell.
data Contents a = Filled a !Origin | Awaited !Maker

data State a = Own !(Contents a) !Waiters | Merged !(Cell a)

data Waiters = Nobody | Waiter (IO ()) | Both !Waiters !Waiters

instance Semigroup Waiters where
  Nobody <> others = others
  others <> Nobody = others
  earlier <> later = Both earlier later

-- | An empty cell.
newCell :: Maker -> IO (Cell a)
newCell maker = Cell <$> (newIORef $! Own (Awaited maker) Nobody)

set :: Cell a -> State a -> IO ()
set (Cell variable) !state = writeIORef variable state

-- | Gives an action the cell that this one has been merged into, with its state.
withRoot :: Cell a -> (Cell a -> Contents a -> Waiters -> IO b) -> IO b
withRoot cell@(Cell variable) action = readIORef variable >>= \case
  Own inside waiters -> action cell inside waiters
  Merged other -> withRoot other $ \root inside waiters -> set cell (Merged root) >> action root inside waiters

-- | The result, or who is to give it.
contents :: Cell a -> IO (Contents a)
contents cell = withRoot cell (\_ inside _ -> pure inside)

-- | Stores the result, and wakes those that wait, in the order of their coming.
fill :: Cell a -> a -> Origin -> IO ()
fill cell value origin = withRoot cell $ \root _ waiters -> set root (Own (Filled value origin) Nobody) >> wake waiters

wake :: Waiters -> IO ()
wake Nobody = pure ()
wake (Waiter action) = action
wake (Both earlier later) = wake earlier >> wake later

-- | Runs the action now or later.
whenFilled :: Cell a -> IO () -> IO ()
whenFilled cell action = withRoot cell $ \root inside waiters -> case inside of
  Filled _ _ -> action
  Awaited _ -> set root (Own inside (waiters <> Waiter action))

-- | Notes that somebody else is to fill the cell.
awaitFrom :: Cell a -> Maker -> IO ()
awaitFrom cell maker = withRoot cell (\root _ waiters -> set root (Own (Awaited maker) waiters))

-- | Gives the first cell the result of the second. Says False if they are the same. See Note [Merging].
merge :: Cell a -> Cell a -> IO Bool
merge older newer = withRoot older $ \old _ oldWaiters -> withRoot newer $ \new inside newWaiters -> case inside of
  Filled value origin -> True <$ fill old value origin
  Awaited _ | old == new -> pure False
  Awaited _ -> True <$ (set old (Own inside (oldWaiters <> newWaiters)) >> set new (Merged old))
