{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Exceptions, masking and escapes in 'IO'.
module GHC.IO
  ( IO (..), unIO, FilePath, primitive_
  , stToIO, ioToST, unsafeIOToST, unsafeSTToIO
  , unsafePerformIO, unsafeDupablePerformIO, unsafeInterleaveIO, unsafeDupableInterleaveIO, noDuplicate
  , throwIO, catch, catchAny, catchException, evaluate, onException, bracket, finally
  , MaskingState (..), getMaskingState, mask, mask_, uninterruptibleMask, uninterruptibleMask_
  , unsafeUnmask, interruptible
  ) where

import GHC.Base
import GHC.Exception
import GHC.ST
import GHC.Show

-- A case on an unlifted value performs it, and 'const' cannot take a polymorphic argument.
{- HLINT ignore "Redundant case" -}
{- HLINT ignore "Use const" -}

-- | The name of a file.
type FilePath = String

-- | A primitive that has no result, as an action.
primitive_ :: (State# RealWorld -> State# RealWorld) -> IO ()
primitive_ effect = IO (\s -> case effect s of t -> (# t, () #))
{-# INLINE primitive_ #-}

-- | Runs a computation on the state of the world.
stToIO :: ST RealWorld a -> IO a
stToIO (ST m) = IO m

-- | An action as a computation on the state of the world.
ioToST :: IO a -> ST RealWorld a
ioToST (IO m) = ST m

-- | Runs an action in any state thread.
unsafeIOToST :: IO a -> ST s a
unsafeIOToST = unsafeCoerce#

-- | Runs a computation of any state thread.
unsafeSTToIO :: ST s a -> IO a
unsafeSTToIO = unsafeCoerce#

-- | Runs an action when its result is needed, at most once.
unsafePerformIO :: IO a -> a
unsafePerformIO action = unsafeDupablePerformIO (noDuplicate >> action)
{-# NOINLINE unsafePerformIO #-}

-- | Runs an action when its result is needed. Two workers may both run it.
unsafeDupablePerformIO :: IO a -> a
unsafeDupablePerformIO (IO m) = case m realWorld# of (# _, x #) -> x
{-# INLINE unsafeDupablePerformIO #-}

-- | Puts an action off until its result is needed, and runs it at most once.
unsafeInterleaveIO :: IO a -> IO a
unsafeInterleaveIO = stToIO . unsafeInterleaveST . ioToST
{-# INLINE unsafeInterleaveIO #-}

-- | Puts an action off until its result is needed. Two workers may both run it.
unsafeDupableInterleaveIO :: IO a -> IO a
unsafeDupableInterleaveIO = stToIO . unsafeDupableInterleaveST . ioToST
{-# INLINE unsafeDupableInterleaveIO #-}

-- | Makes sure that no other worker goes on with the thunks that this thread is evaluating.
noDuplicate :: IO ()
noDuplicate = primitive_ noDuplicate#

-- | Throws an exception when it is run.
throwIO :: Exception e => e -> IO a
throwIO e = IO (raiseIO# (toException e))

-- | Runs the handler, masked, if the action throws an exception of its type.
catch :: Exception e => IO a -> (e -> IO a) -> IO a
catch action handler = catchAll action $ \e -> case fromException e of
  Just wanted -> handler wanted
  Nothing -> throwIO e
{-# INLINE catch #-}

catchAll :: IO a -> (SomeException -> IO a) -> IO a
catchAll (IO action) handler = IO (catch# action (\e s -> case handler e of IO m -> m s))
{-# INLINE catchAll #-}

-- | As 'catch', but evaluates the action first.
catchException :: Exception e => IO a -> (e -> IO a) -> IO a
catchException !action = catch action

-- | Catches every exception.
catchAny :: IO a -> (forall e. Exception e => e -> IO a) -> IO a
catchAny !action handler = catchAll action (\(SomeException e) -> handler e)

-- | Evaluates to weak head normal form, after the actions before it and before those that follow.
evaluate :: a -> IO a
evaluate x = IO (\s -> case ordered# of _ -> case x of !value -> (# s, value #))
{-# INLINE evaluate #-}

-- | Runs the second action if the first throws, and throws the exception on.
onException :: IO a -> IO b -> IO a
onException action cleanup = catchAll action (\e -> cleanup >> throwIO e)
{-# INLINE onException #-}

-- | Acquires a resource, uses it, and releases it whatever happens.
bracket :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracket acquire release use = mask $ \restore -> do
  resource <- acquire
  result <- restore (use resource) `onException` release resource
  _ <- release resource
  pure result

-- | Runs the second action after the first, whatever happens.
finally :: IO a -> IO b -> IO a
finally action cleanup = bracket (pure ()) (const cleanup) (const action)

-- | Whether a thread takes asynchronous exceptions.
data MaskingState = Unmasked | MaskedInterruptible | MaskedUninterruptible
  deriving (Eq, Show)

-- | This thread's state.
getMaskingState :: IO MaskingState
getMaskingState = IO $ \s -> case getMaskingState# s of
  (# t, 0# #) -> (# t, Unmasked #)
  (# t, 1# #) -> (# t, MaskedInterruptible #)
  (# t, _ #) -> (# t, MaskedUninterruptible #)

-- If the action throws, it is 'catch#' that restores the state.
withMaskingState :: MaskingState -> IO a -> IO a
withMaskingState !state (IO action) = IO $ \s -> case getMaskingState# s of
  (# s1, outer #) -> case setMaskingState# (dataToTag# state) s1 of
    s2 -> case action s2 of
      (# s3, result #) -> case setMaskingState# outer s3 of s4 -> (# s4, result #)
{-# INLINE withMaskingState #-}

-- | Holds asynchronous exceptions off, except while blocked. The action gets a way to restore the outer state.
mask :: ((forall a. IO a -> IO a) -> IO b) -> IO b
mask action = do
  outer <- getMaskingState
  let inner = case outer of
        Unmasked -> MaskedInterruptible
        _ -> outer
  withMaskingState inner (action (withMaskingState outer))
{-# INLINE mask #-}

-- | 'mask' without the way back.
mask_ :: IO a -> IO a
mask_ action = mask (\_restore -> action)
{-# INLINE mask_ #-}

-- | Holds asynchronous exceptions off, even while blocked.
uninterruptibleMask :: ((forall a. IO a -> IO a) -> IO b) -> IO b
uninterruptibleMask action = do
  outer <- getMaskingState
  uninterruptibleMask_ (action (withMaskingState outer))

-- | 'uninterruptibleMask' without the way back.
uninterruptibleMask_ :: IO a -> IO a
uninterruptibleMask_ = withMaskingState MaskedUninterruptible

-- | Takes asynchronous exceptions, whatever the outer state.
unsafeUnmask :: IO a -> IO a
unsafeUnmask = withMaskingState Unmasked

-- | Takes asynchronous exceptions inside 'mask', but not inside 'uninterruptibleMask'.
interruptible :: IO a -> IO a
interruptible action = do
  state <- getMaskingState
  if state == MaskedInterruptible then unsafeUnmask action else action
