{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Software transactional memory.
--
-- The algorithm is TL2. A clock counts commits, and a variable holds the time of its last write. A transaction
-- reads only what is no newer than its own time, so it never sees an inconsistent state. It keeps its writes to
-- itself, and locks only the written variables while it commits.
module GHC.Conc.STM
  ( STM (..), TVar, atomically, retry, orElse, throwSTM, catchSTM, unsafeIOToSTM
  , newTVar, newTVarIO, readTVar, readTVarIO, writeTVar, weakWhileTVar
  ) where

import Control.Monad (ap, liftM, unless)
import GHC.Base
import GHC.Conc.Home
import GHC.Conc.Steps
import GHC.Exception
import GHC.IO
import GHC.IO.Exception
import GHC.IORef
import GHC.MVar
import GHC.Ptr
import GHC.STRef
import GHC.Weak

-- | A variable that transactions share. It has a number of its own, and the place that made it.
data TVar a = TVar !Int !(IORef (Cell a)) !(Ptr ())

instance Eq (TVar a) where
  TVar _ a _ == TVar _ b _ = a == b

-- | The time of the last write, the value, and who waits for the next.
data Cell a = Cell !Int a !Waiters | Locked

-- | The latest is first, and says how many more may come before those that were woken are dropped.
data Waiters = Nobody | Waiter !Int !(MVar ()) !Waiters

-- | The transaction's time, and what it has read and written.
data Log = Log !Int !Reads !Writes

data Reads = NoReads | forall a. Read !(TVar a) !Reads

-- | A digital search tree: the bits of a variable's number lead to it.
data Writes = NoWrites | forall a. Write !(TVar a) a !Writes !Writes

-- | The variables that a commit has locked, with their new values and who waited for them.
data Held = NoneHeld | forall a. Held !(IORef (Cell a)) !(Cell a) a !Held

-- | A part of a transaction. It gives 0 and a result, 1 to retry, or 2 if what it has read has changed.
newtype STM a = STM (IORef Log -> State# RealWorld -> (# State# RealWorld, Int#, a #))

instance Functor STM where
  fmap = liftM

instance Applicative STM where
  pure x = STM (\_ s -> (# s, 0#, x #))
  {-# INLINE pure #-}
  (<*>) = ap
  first *> second = first >>= const second
  {-# INLINE (*>) #-}

instance Monad STM where
  STM first >>= next = STM $ \record s -> case first record s of
    (# t, 0#, x #) -> case next x of STM second -> second record t
    (# t, stop, _ #) -> (# t, stop, noResult #)
  {-# INLINE (>>=) #-}

instance Alternative STM where
  empty = retry
  (<|>) = orElse

instance MonadPlus STM

noResult :: a
noResult = errorWithoutStackTrace "the result of a transaction that stopped"

withLog :: (IORef Log -> IO a) -> STM a
withLog action = STM (\record s -> case unIO (action record) s of (# t, x #) -> (# t, 0#, x #))
{-# INLINE withLog #-}

conflict :: STM a
conflict = STM (\_ s -> (# s, 2#, noResult #))

-- | Runs an action inside a transaction, which may repeat it and cannot undo it.
unsafeIOToSTM :: IO a -> STM a
unsafeIOToSTM action = liftIO (writing Everything >> action)

liftIO :: IO a -> STM a
liftIO = withLog . const

-- | The clock, and on another cache line the count of variables.
data Counters = Counters (MutableByteArray# RealWorld)

counters :: Counters
counters = perNode $ IO $ \s -> case newPinnedByteArray# 256# s of
  (# t, array #) -> case setByteArray# array 0# 256# 0# t of u -> (# u, Counters array #)
{-# NOINLINE counters #-}

now, tick, nextNumber :: IO Int
now = IO (\s -> case counters of Counters array -> case readIntArray# array 8# s of (# t, n #) -> (# t, I# n #))
tick = increment 8
nextNumber = increment 24

increment :: Int -> IO Int
increment (I# index) = IO $ \s -> case counters of
  Counters array -> case fetchAddIntArray# array index 1# s of (# t, n #) -> (# t, I# (n +# 1#) #)

-- | A new variable.
newTVarIO :: a -> IO (TVar a)
newTVarIO x = unobserved $ do
  number <- nextNumber
  cell <- newIORef $! Cell 0 x Nobody
  IO (\s -> case getPlace# s of (# t, place #) -> (# t, TVar number cell (Ptr place) #))

-- | A new variable.
newTVar :: a -> STM (TVar a)
newTVar = liftIO . newTVarIO

-- | A weak pointer to a value that lives as long as the variable does, with a finalizer.
weakWhileTVar :: TVar a -> v -> IO () -> IO (Weak v)
weakWhileTVar (TVar _ ref _) value finalizer = case identity ref of !key -> mkWeak key value (Just finalizer)

-- | Each node has a clock of its own, so a variable means nothing on another.
requireHere :: TVar a -> IO ()
requireHere (TVar _ (IORef (STRef var)) _) = isAway var >>= \away -> when away notOnThisNode
{-# INLINE requireHere #-}

-- | The value that was committed last.
readTVarIO :: TVar a -> IO a
readTVarIO var@(TVar number ref _) = do
  requireHere var
  cell <- asOneStep (reading (Variable number) >> readIORef ref)
  case cell of
    Cell _ x _ -> pure x
    Locked -> primitive_ yield# >> readTVarIO var

-- | The variable's value.
readTVar :: TVar a -> STM a
readTVar var@(TVar number ref _) = do
  liftIO (requireHere var)
  Log time seen written <- withLog readIORef
  let search _ NoWrites = do
        cell <- liftIO (reading (Variable number) >> readIORef ref)
        case cell of
          Cell since x _ | since <= time -> x <$ withLog (`writeIORef'` Log time (Read var seen) written)
          _ -> catchUp >> readTVar var
      search bits (Write (TVar other _ _) x left right)
        | other == number = pure (unsafeCoerce# x)
        | otherwise = search (halve bits) (if even bits then left else right)
  search number written

writeIORef' :: IORef a -> a -> IO ()
writeIORef' ref !x = writeIORef ref x

halve :: Int -> Int
halve (I# bits) = I# (uncheckedIShiftRL# bits 1#)

-- | Moves the transaction to the present, if nothing that it has read has changed.
catchUp :: STM ()
catchUp = do
  Log time seen written <- withLog readIORef
  present <- liftIO (backOff time >> now)
  valid <- liftIO (unchanged time NoWrites seen)
  if valid then withLog (`writeIORef'` Log present seen written) else conflict
  where
    -- If nobody has committed, the variable is locked by a thread that may need this worker.
    backOff time = now >>= \present -> when (present == time) (primitive_ yield#)
{-# NOINLINE catchUp #-}

-- | Whether none of the variables has been written since that time. Of the locked, only our own count as such.
unchanged :: Int -> Writes -> Reads -> IO Bool
unchanged !_ !_ NoReads = pure True
unchanged time own (Read (TVar number ref _) rest) = do
  cell <- readIORef ref
  let holds = case cell of
        Cell since _ _ -> since <= time
        Locked -> member number own
      member _ NoWrites = False
      member bits (Write (TVar other _ _) _ left right) =
        other == number || member (halve bits) (if even bits then left else right)
  if holds then unchanged time own rest else pure False

-- | Replaces the variable's value.
writeTVar :: TVar a -> a -> STM ()
writeTVar var@(TVar number _ _) x = withLog $ \record -> do
  requireHere var
  modifyIORef' record (\(Log time seen written) -> Log time seen (insert number written))
  where
    insert !_ NoWrites = Write var x NoWrites NoWrites
    insert bits (Write other@(TVar found _ _) y left right)
      | found == number = Write var x left right
      | even bits = Write other y (insert (halve bits) left) right
      | otherwise = Write other y left (insert (halve bits) right)

-- | Gives the transaction up, and runs it again when something that it has read changes.
retry :: STM a
retry = STM (\_ s -> (# s, 1#, noResult #))

-- | Drops the writes made since that log. The reads still count: they led here.
rollBack :: Log -> IORef Log -> IO ()
rollBack (Log _ _ written) record = modifyIORef' record (\(Log time seen _) -> Log time seen written)

-- | Runs the second if the first retries.
orElse :: STM a -> STM a -> STM a
orElse (STM first) second = do
  before <- withLog readIORef
  STM $ \record s -> case first record s of
    (# t, 1#, _ #) -> case withLog (rollBack before) >> second of STM rest -> rest record t
    result -> result

-- | Throws an exception, which undoes the transaction's writes up to its handler.
throwSTM :: Exception e => e -> STM a
throwSTM = liftIO . throwIO

-- | Runs the handler in place of the action, if that throws an exception of its type.
catchSTM :: Exception e => STM a -> (e -> STM a) -> STM a
catchSTM (STM action) handler = join $ withLog $ \record -> do
  before <- readIORef record
  let attempt = IO $ \s -> case action record s of (# t, stop, x #) -> (# t, STM (\_ u -> (# u, stop, x #)) #)
  attempt `catch` \e -> case fromException e of
    -- An exception from another thread is not the transaction's to handle.
    Just wanted | not (isAsynchronous e) -> handler wanted <$ rollBack before record
    _ -> throwIO e

isAsynchronous :: SomeException -> Bool
isAsynchronous e = case fromException e of
  Just SomeAsyncException {} -> True
  Nothing -> False

-- | Runs a transaction as one step.
atomically :: STM a -> IO a
atomically (STM transaction) = asOneStep attempt
  where
    attempt = do
      time <- now
      record <- newIORef $! Log time NoReads NoWrites
      IO $ \s -> case transaction record s of
        (# t, 0#, x #) -> unIO (readIORef record >>= commit >>= \done -> if done then pure x else attempt) t
        (# t, 1#, _ #) -> unIO (readIORef record >>= awaitChange >> attempt) t
        (# t, _, _ #) -> unIO attempt t
{-# INLINE atomically #-}

commit :: Log -> IO Bool
commit (Log _ _ NoWrites) = pure True
commit (Log time seen written) = do
  done <- uninterruptibleMask_ $ lockAll written NoneHeld $ \held -> do
    present <- tick
    valid <- if present == time + 1 then pure True else unchanged time written seen
    if valid then True <$ publish present held else False <$ unlock held
  done <$ unless done (primitive_ yield#)
  where
    lockAll NoWrites held next = next held
    lockAll (Write (TVar number ref _) x left right) held next = do
      writing (Variable number)
      cell <- atomicSwapIORef ref Locked
      case cell of
        Locked -> False <$ unlock held
        Cell since _ _
          | since > time -> False <$ unlock (Held ref cell x held)
          | otherwise -> lockAll left (Held ref cell x held) (\more -> lockAll right more next)
{-# NOINLINE commit #-}

unlock :: Held -> IO ()
unlock NoneHeld = pure ()
unlock (Held ref cell _ rest) = writeIORef ref cell >> unlock rest

-- | Nobody is woken before all are unlocked.
publish :: Int -> Held -> IO ()
publish !_ NoneHeld = pure ()
publish time (Held ref old x rest) = do
  writeIORef' ref (Cell time x Nobody)
  publish time rest
  case old of
    Cell _ _ waiters -> wake waiters
    Locked -> pure ()
  where
    wake Nobody = pure ()
    wake (Waiter _ bell earlier) = wake earlier <* tryPutMVar bell ()

-- | Blocks until one of the variables that were read is written.
awaitChange :: Log -> IO ()
awaitChange (Log time seen _) = do
  bell@(MVar box) <- newBell seen
  let enlist NoReads = pure ()
      enlist all'@(Read (TVar _ ref _) rest) = do
        cell <- atomicSwapIORef ref Locked
        case cell of
          Locked -> primitive_ yield# >> enlist all'
          Cell since x waiters
            | since > time -> writeIORef ref cell <* tryPutMVar bell ()
            | otherwise -> addWaiter bell waiters >>= writeIORef' ref . Cell since x >> enlist rest
  uninterruptibleMask_ (enlist seen)
  primitive_ (awaitChange# box)
{-# NOINLINE awaitChange #-}

-- | For the report of a deadlock, it counts as made where the variable that was read last was.
newBell :: Reads -> IO (MVar ())
newBell seen = IO $ \s -> case getPlace# s of
  (# s1, here #) -> case madeAt of
    Ptr there -> case newMVar# (setPlace# there s1) of (# s2, box #) -> (# setPlace# here s2, MVar box #)
  where
    madeAt = case seen of
      Read (TVar _ _ place) _ -> place
      NoReads -> nullPtr

addWaiter :: MVar () -> Waiters -> IO Waiters
addWaiter bell waiters = case waiters of
  Nobody -> pure $! Waiter 8 bell Nobody
  Waiter room latest _
    | latest == bell -> pure waiters
    | room > 0 -> pure $! Waiter (room - 1) bell waiters
    | otherwise -> prune waiters >>= \(count, kept) -> pure $! Waiter (count + 8) bell kept
  where
    prune Nobody = pure (0, Nobody)
    prune (Waiter _ other earlier) = do
      (!count, kept) <- prune earlier
      waiting <- isEmptyMVar other
      pure $! if waiting then (count + 1, Waiter 0 other kept) else (count, kept)
