{-# LANGUAGE LambdaCase #-}

-- | Where a gear's result goes, and who waits for it. Cells change only in turns: see Note [Turns].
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

data State a = Full a !Origin | Empty !Maker !Waiters | Merged !(Cell a)

data Waiters = Nobody | Waiter (IO ()) | Both !Waiters !Waiters

instance Semigroup Waiters where
  Nobody <> others = others
  others <> Nobody = others
  earlier <> later = Both earlier later

-- | An empty cell.
newCell :: Maker -> IO (Cell a)
newCell maker = Cell <$> (newIORef $! Empty maker Nobody)

set :: Cell a -> State a -> IO ()
set (Cell variable) !state = writeIORef variable state

-- | Finds the cell that this one has been merged into, and goes on by whether that is full.
examine :: Cell a -> (a -> Origin -> IO b) -> (Cell a -> Maker -> Waiters -> IO b) -> IO b
examine start full empty = go start
  where
    go cell@(Cell variable) = readIORef variable >>= \case
      Full value origin -> full value origin
      Empty maker waiters -> empty cell maker waiters
      Merged _ -> rootOf cell >>= go
{-# INLINE examine #-}

rootOf :: Cell a -> IO (Cell a)
rootOf cell@(Cell variable) = readIORef variable >>= \case
  Merged other -> rootOf other >>= \root -> root <$ set cell (Merged root)
  _ -> pure cell

-- | The result, or who is to give it.
contents :: Cell a -> IO (Contents a)
contents cell = examine cell (\value -> pure . Filled value) (\_ maker _ -> pure (Awaited maker))
{-# INLINE contents #-}

whileEmpty :: Cell a -> (Cell a -> Maker -> Waiters -> IO ()) -> IO ()
whileEmpty cell = examine cell (\_ _ -> pure ())
{-# INLINE whileEmpty #-}

-- | Stores the result, and wakes those that wait, in the order of their coming.
fill :: Cell a -> a -> Origin -> IO ()
fill cell value origin = whileEmpty cell (\root _ waiters -> set root (Full value origin) >> wake waiters)

wake :: Waiters -> IO ()
wake Nobody = pure ()
wake (Waiter action) = action
wake (Both earlier later) = wake earlier >> wake later

-- | Runs the action now or later.
whenFilled :: Cell a -> IO () -> IO ()
whenFilled cell action =
  examine cell (\_ _ -> action) (\root maker waiters -> set root (Empty maker (waiters <> Waiter action)))

-- | Notes that somebody else is to fill the cell.
awaitFrom :: Cell a -> Maker -> IO ()
awaitFrom cell maker = whileEmpty cell (\root _ waiters -> set root (Empty maker waiters))

-- | Gives the first cell the result of the second. See Note [Merging]. If they are one cell, it runs the action.
merge :: Cell a -> Cell a -> IO () -> IO ()
merge older newer same = examine newer (fill older) $ \new maker newWaiters -> whileEmpty older $ \old _ oldWaiters ->
  if old == new then same else set old (Empty maker (oldWaiters <> newWaiters)) >> set new (Merged old)
