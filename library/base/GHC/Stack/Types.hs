{-# LANGUAGE NoImplicitPrelude #-}

-- | The call stacks that 'HasCallStack' passes along.
module GHC.Stack.Types
  ( CallStack (..), HasCallStack (..), SrcLoc (..)
  , emptyCallStack, freezeCallStack, fromCallSiteList, getCallStack, pushCallStack
  ) where

import GHC.Classes
import GHC.Types

-- | The calls that led here, latest first.
data CallStack
  = EmptyCallStack
  | PushCallStack [Char] SrcLoc CallStack
  | FreezeCallStack CallStack

-- | Asks for the caller's stack. The type checker supplies it, and adds each call site.
class HasCallStack where
  callStack :: CallStack

-- | Where a call stands in the source.
data SrcLoc = SrcLoc
  { srcLocPackage :: [Char]
  , srcLocModule :: [Char]
  , srcLocFile :: [Char]
  , srcLocStartLine :: Int
  , srcLocStartCol :: Int
  , srcLocEndLine :: Int
  , srcLocEndCol :: Int
  }

instance Eq SrcLoc where
  SrcLoc a b c d e f g == SrcLoc a' b' c' d' e' f' g' = (a, b, c, d, e, f, g) == (a', b', c', d', e', f', g')

-- | The stack with no calls.
emptyCallStack :: CallStack
emptyCallStack = EmptyCallStack

-- | A stack that ignores further pushes.
freezeCallStack :: CallStack -> CallStack
freezeCallStack = FreezeCallStack

-- | Adds a call, unless the stack is frozen.
pushCallStack :: ([Char], SrcLoc) -> CallStack -> CallStack
pushCallStack (function, site) stack = case stack of
  FreezeCallStack _ -> stack
  _ -> PushCallStack function site stack

-- | Each function called and the place of the call, latest first.
getCallStack :: CallStack -> [([Char], SrcLoc)]
getCallStack EmptyCallStack = []
getCallStack (PushCallStack function site rest) = (function, site) : getCallStack rest
getCallStack (FreezeCallStack stack) = getCallStack stack

-- | The inverse of 'getCallStack'.
fromCallSiteList :: [([Char], SrcLoc)] -> CallStack
fromCallSiteList [] = EmptyCallStack
fromCallSiteList ((function, site) : rest) = PushCallStack function site (fromCallSiteList rest)
