-- | The call stacks that 'HasCallStack' passes along.
module GHC.Stack
  ( CallStack, HasCallStack, callStack, emptyCallStack, freezeCallStack, fromCallSiteList, getCallStack
  , popCallStack, prettyCallStack, pushCallStack, SrcLoc (..), prettySrcLoc, currentCallStack, withFrozenCallStack
  ) where

import GHC.Exception
import GHC.Stack.Types
import Unsafe.Coerce

-- | Drops the latest call, unless the stack is frozen.
popCallStack :: CallStack -> CallStack
popCallStack (PushCallStack _ _ rest) = rest
popCallStack stack = stack

-- | A value that awaits a call stack.
newtype Awaiting a = Awaiting (HasCallStack => a)

-- | Evaluates a value with the caller's stack, to which no further call is added.
withFrozenCallStack :: forall a. HasCallStack => (HasCallStack => a) -> a
withFrozenCallStack x = unsafeCoerce (Awaiting x :: Awaiting a) (freezeCallStack (popCallStack callStack))

-- | The stack of cost centres, which is empty, as under GHC without profiling.
currentCallStack :: IO [String]
currentCallStack = pure []
