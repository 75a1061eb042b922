{-# LANGUAGE MagicHash, UnboxedTuples #-}

-- | Keeping the results of gears, so that a second run can skip them.
--
-- A flow's key is the fingerprint of its closure, taken before any gear runs. All else follows from it: a gear's
-- key combines that of its scope with its position there and the digests of its inputs, and so does a @goto@'s.
module Control.Gear.Checkpoint (checkpointed) where

import Control.Exception
import Control.Gear.Meta
import Control.Gear.Store.Codec
import Control.Gear.Store.Type
import Control.Gear.Store.Wire
import Control.Monad
import Data.ByteString.Type (ByteString, size, storage)
import Data.Typeable (Typeable)
import GHC.Base hiding (foldr, mapM, sequence)
import GHC.Bytes
import GHC.Clock (getMonotonicTimeNSec)
import GHC.Fingerprint.Type (Fingerprint (..))
import System.IO.Unsafe (unsafeDupablePerformIO)

-- | Puts each gear's result in the store, and skips the gears whose results are there. A gear whose result
-- cannot be stored runs every time.
checkpointed :: Store -> Meta
checkpointed store = (layered (Layer (resume store))) {metaKeys = Just (Keys fingerprint combine digestOutcome)}

resume :: forall a. Typeable a => Store -> Step -> IO (Outcome a) -> IO (Outcome a)
resume store step body = do
  saved <- latestSnapshot store >>= \now -> try @StoreError (evaluate (lookUp now key))
  case saved of
    Right (Just value) -> pure (Outcome value Restored 0 Nothing)
    -- A gear that has had its effect is saved, even if the flow is being cancelled.
    _ -> mask $ \restore -> restore body >>= uninterruptibleMask_ . save
  where
    key = "checkpoint/" ++ stepName step ++ "/" ++ show (stepKey step)
    codec = codecOf @a
    save outcome = encode codec (outcomeValue outcome) >>= either (const (pure outcome)) (keep outcome)
    -- The flow goes on with the copy that a later run will get, so that what captures it has the same fingerprint.
    keep outcome bytes = do
      copy <- decode codec bytes
      _ <- append store key copy bytes
      pure outcome {outcomeValue = copy, outcomeDigest = Just $! digest bytes}

-- | A result that cannot be stored is known by its gear's key if that gear is pure. If not, it is like no other.
digestOutcome :: Typeable a => Step -> Outcome a -> IO Fingerprint
digestOutcome step outcome = case outcomeDigest outcome of
  Just known -> pure known
  Nothing -> encode codecOf (outcomeValue outcome) >>= either (const unstorable) (evaluate . digest)
  where
    unstorable
      | outcomeSource outcome == Computed = evaluate (stepKey step)
      | otherwise = do
          moment <- Fingerprint . fromIntegral <$> wallTime <*> getMonotonicTimeNSec
          evaluate (combine [stepKey step, moment])

combine :: [Fingerprint] -> Fingerprint
combine parts = digest . unsafeDupablePerformIO . written $ \out ->
  forM_ parts (\(Fingerprint high low) -> writeFixed out 8 high >> writeFixed out 8 low)

digest :: ByteString -> Fingerprint
digest bytes = unsafeDupablePerformIO $ do
  result@(Bytes target) <- newBytes 16
  case storage bytes of (Bytes source, offset) -> hostDigest target source offset (size bytes)
  readFingerprint result

readFingerprint :: Bytes -> IO Fingerprint
readFingerprint bytes = Fingerprint <$> half 0 <*> half 1
  where
    half index = fromIntegral <$> readInt bytes index

-- | Reads all the lazy input that the value reaches, and evaluates nothing else. See Note [Fingerprints].
fingerprint :: a -> IO Fingerprint
fingerprint value = attempt value >>= either (\thunks -> settle thunks >> fingerprint value) pure
  where
    settle [] = pure ()
    settle (thunk : others) = evaluate thunk >>= attempt >>= settle . either (++ others) (const others)

attempt :: a -> IO (Either [Any] Fingerprint)
attempt value = do
  result@(Bytes target) <- newBytes 16
  thunks <- IO $ \s -> case newArray# 256# undefined s of
    (# t, array #) -> case fingerprint# value target array t of
      (# u, found #) -> unIO (forM [0 .. I# found - 1] (\(I# index) -> IO (readArray# array index))) u
  if null thunks then Right <$> readFingerprint result else pure (Left thunks)

foreign import ccall unsafe "idler_digest"
  hostDigest :: MutableByteArray# RealWorld -> MutableByteArray# RealWorld -> Int -> Int -> IO ()

foreign import ccall unsafe "idler_wall_time" wallTime :: IO Int
