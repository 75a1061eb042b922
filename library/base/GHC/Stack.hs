-- | The call stacks that 'HasCallStack' passes along.
module GHC.Stack
  ( CallStack, HasCallStack, callStack, emptyCallStack, freezeCallStack, fromCallSiteList, getCallStack
  , popCallStack, prettyCallStack, pushCallStack, SrcLoc (..), prettySrcLoc, currentCallStack
  ) where

import GHC.Exception
import GHC.Stack.Types

-- | Drops the latest call, unless the stack is frozen.
popCallStack :: CallStack -> CallStack
popCallStack (PushCallStack _ _ rest) = rest
popCallStack stack = stack

-- | The stack of cost centres, which is empty, as under GHC without profiling.
currentCallStack :: IO [String]
currentCallStack = pure []
