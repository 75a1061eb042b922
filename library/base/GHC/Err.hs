{-# LANGUAGE NoImplicitPrelude #-}

-- | Ways to fail. The exceptions themselves stand in "GHC.Exception", which imports most of the library.
--
-- In the library, @foreign import prim@ names a value of any module, with no import and its type unchecked.
module GHC.Err
  ( error, errorWithoutStackTrace, undefined
  , patternFailure, noMethodError, recordSelectorError, recordConstructionError, recordUpdateError
  , divZeroError, overflowError, underflowError, ratioZeroDenominatorError
  ) where

import GHC.Stack.Types
import GHC.Types

foreign import prim "GHC.Exception.errorCallWithStack" errorCallWithStack :: [Char] -> CallStack -> a

-- | Throws an @ErrorCall@ with the message and the place of the call.
error :: HasCallStack => [Char] -> a
error message = errorCallWithStack message callStack

-- | The value that fails when it is needed.
undefined :: HasCallStack => a
undefined = errorCallWithStack "Prelude.undefined" callStack

-- | Throws an @ErrorCall@ with the message alone.
foreign import prim "GHC.Exception.errorCall" errorWithoutStackTrace :: [Char] -> a

-- What desugared code calls, with the whole message.
foreign import prim "GHC.Exception.patternFailure" patternFailure :: [Char] -> a
foreign import prim "GHC.Exception.noMethodError" noMethodError :: [Char] -> a
foreign import prim "GHC.Exception.recordSelectorError" recordSelectorError :: [Char] -> a
foreign import prim "GHC.Exception.recordConstructionError" recordConstructionError :: [Char] -> a
foreign import prim "GHC.Exception.recordUpdateError" recordUpdateError :: [Char] -> a

-- Each throws its @ArithException@.
foreign import prim "GHC.Exception.divZeroError" divZeroError :: a
foreign import prim "GHC.Exception.overflowError" overflowError :: a
foreign import prim "GHC.Exception.underflowError" underflowError :: a
foreign import prim "GHC.Exception.ratioZeroDenominatorError" ratioZeroDenominatorError :: a
