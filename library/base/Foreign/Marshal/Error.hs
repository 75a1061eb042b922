-- | Turning the results of C functions into failures.
module Foreign.Marshal.Error (throwIf, throwIf_, throwIfNeg, throwIfNeg_, throwIfNull, void) where

import Data.Functor (($>))
import GHC.Ptr

-- | Fails with a message if the result passes a test.
throwIf :: (a -> Bool) -> (a -> String) -> IO a -> IO a
throwIf failed message action = action >>= \result -> if failed result then fail (message result) else pure result

-- | 'throwIf' without the result.
throwIf_ :: (a -> Bool) -> (a -> String) -> IO a -> IO ()
throwIf_ failed message = void . throwIf failed message

-- | Fails if the result is negative.
throwIfNeg :: (Ord a, Num a) => (a -> String) -> IO a -> IO a
throwIfNeg = throwIf (< 0)

-- | 'throwIfNeg' without the result.
throwIfNeg_ :: (Ord a, Num a) => (a -> String) -> IO a -> IO ()
throwIfNeg_ = throwIf_ (< 0)

-- | Fails if the result is the null pointer.
throwIfNull :: String -> IO (Ptr a) -> IO (Ptr a)
throwIfNull = throwIf (== nullPtr) . const

-- | Drops the result.
void :: IO a -> IO ()
void = ($> ())
