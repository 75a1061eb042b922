{-# LANGUAGE MagicHash, NoImplicitPrelude, PatternSynonyms #-}

-- | The class of exceptions, and those that pure code throws. "GHC.Err" exports the functions that throw them.
module GHC.Exception
  ( Exception (..), SomeException (..), throw
  , ErrorCall (.., ErrorCall), errorCallException, errorCallWithCallStackException
  , ArithException (..)
  , PatternMatchFail (..), NoMethodError (..), RecSelError (..), RecConError (..), RecUpdError (..)
  , prettyCallStack, prettySrcLoc
  ) where

import Data.Typeable.Internal
import GHC.Base
import GHC.Show
import GHC.Stack.Types

-- | The root of the hierarchy of exceptions.
data SomeException = forall e. Exception e => SomeException e

instance Show SomeException where
  showsPrec precedence (SomeException e) = showsPrec precedence e

-- | Types that can be thrown and caught.
class (Typeable e, Show e) => Exception e where
  toException :: e -> SomeException
  toException = SomeException

  fromException :: SomeException -> Maybe e
  fromException (SomeException e) = cast e
  {-# NOINLINE fromException #-}

  displayException :: e -> String
  displayException = show

instance Exception SomeException where
  toException = id
  fromException = Just
  displayException (SomeException e) = displayException e

-- | Throws an exception when it is evaluated.
throw :: Exception e => e -> a
throw e = raise# (toException e)

-- | Thrown by 'error': the message, and the call stack as text. Only the message counts in comparisons.
data ErrorCall = ErrorCallWithLocation String String

-- | An 'ErrorCall' without regard to its place.
pattern ErrorCall :: String -> ErrorCall
pattern ErrorCall message <- ErrorCallWithLocation message _
  where
    ErrorCall message = ErrorCallWithLocation message ""

{-# COMPLETE ErrorCall #-}

instance Eq ErrorCall where
  ErrorCall a == ErrorCall b = a == b

instance Ord ErrorCall where
  compare (ErrorCall a) (ErrorCall b) = compare a b

instance Show ErrorCall where
  showsPrec _ (ErrorCallWithLocation message place) = case place of
    [] -> showString message
    _ -> showString message . showChar '\n' . showString place

instance Exception ErrorCall

-- | What 'errorWithoutStackTrace' throws.
errorCallException :: String -> SomeException
errorCallException = toException . ErrorCall

-- | What 'error' throws.
errorCallWithCallStackException :: String -> CallStack -> SomeException
errorCallWithCallStackException message = toException . ErrorCallWithLocation message . prettyCallStack

-- | Throws an 'ErrorCall'.
errorCall :: String -> a
errorCall message = raise# (errorCallException message)
{-# NOINLINE errorCall #-}

-- | Throws an 'ErrorCall' that says where it came from.
errorCallWithStack :: String -> CallStack -> a
errorCallWithStack message stack = raise# (errorCallWithCallStackException message stack)
{-# NOINLINE errorCallWithStack #-}

-- | A place in the source, as error messages give it.
prettySrcLoc :: SrcLoc -> String
prettySrcLoc (SrcLoc package home file line column _ _) =
  showString file (':' : shows line (':' : shows column (showString " in " (showString package (':' : home)))))

-- | A call stack, as error messages give it.
prettyCallStack :: CallStack -> String
prettyCallStack stack = case getCallStack stack of
  [] -> ""
  calls -> showString "CallStack (from HasCallStack):" (foldr line "" calls)
  where
    line (name, place) =
      showString "\n  " . showString name . showString ", called at " . showString (prettySrcLoc place)

-- | A failure of arithmetic.
data ArithException = Overflow | Underflow | LossOfPrecision | DivideByZero | Denormal | RatioZeroDenominator
  deriving (Eq, Ord)

instance Show ArithException where
  showsPrec _ e = showString $ case e of
    Overflow -> "arithmetic overflow"
    Underflow -> "arithmetic underflow"
    LossOfPrecision -> "loss of precision"
    DivideByZero -> "divide by zero"
    Denormal -> "denormal"
    RatioZeroDenominator -> "Ratio has zero denominator"

instance Exception ArithException

-- | Each throws its 'ArithException'.
divZeroError, overflowError, ratioZeroDenominatorError, underflowError :: a
divZeroError = throw DivideByZero
overflowError = throw Overflow
ratioZeroDenominatorError = throw RatioZeroDenominator
underflowError = throw Underflow
{-# NOINLINE divZeroError #-}
{-# NOINLINE overflowError #-}
{-# NOINLINE ratioZeroDenominatorError #-}
{-# NOINLINE underflowError #-}

-- | No pattern matched.
newtype PatternMatchFail = PatternMatchFail String

-- | An instance lacks a method that has no default.
newtype NoMethodError = NoMethodError String

-- | A field was selected from a constructor that lacks it.
newtype RecSelError = RecSelError String

-- | A field was left out when its record was built.
newtype RecConError = RecConError String

-- | A field was updated in a constructor that lacks it.
newtype RecUpdError = RecUpdError String

instance Show PatternMatchFail where show (PatternMatchFail message) = message
instance Show NoMethodError where show (NoMethodError message) = message
instance Show RecSelError where show (RecSelError message) = message
instance Show RecConError where show (RecConError message) = message
instance Show RecUpdError where show (RecUpdError message) = message

instance Exception PatternMatchFail
instance Exception NoMethodError
instance Exception RecSelError
instance Exception RecConError
instance Exception RecUpdError

-- | What desugared code throws, each with its whole message.
patternFailure, noMethodError, recordSelectorError, recordConstructionError, recordUpdateError :: String -> a
patternFailure message = throw (PatternMatchFail message)
noMethodError message = throw (NoMethodError message)
recordSelectorError message = throw (RecSelError message)
recordConstructionError message = throw (RecConError message)
recordUpdateError message = throw (RecUpdError message)
{-# NOINLINE patternFailure #-}
{-# NOINLINE noMethodError #-}
{-# NOINLINE recordSelectorError #-}
{-# NOINLINE recordConstructionError #-}
{-# NOINLINE recordUpdateError #-}
