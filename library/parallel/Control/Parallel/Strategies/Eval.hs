{-# LANGUAGE MagicHash #-}

-- | The monad that orders evaluation, and the strategies from which all others are built.
module Control.Parallel.Strategies.Eval
  ( Eval, runEval, runEvalIO, parEval
  , Strategy, using, withStrategy, usingIO, withStrategyIO, dot
  , r0, rseq, rdeepseq, rpar, rparWith
  ) where

import Control.DeepSeq (NFData (..))
import Control.Exception (evaluate)
import Control.Monad.Fix (MonadFix)
import GHC.Base (IO (..))
import GHC.Exts (spark#)
import System.IO.Unsafe (unsafeDupablePerformIO)

infixr 9 `dot`
infixl 0 `using`, `usingIO`

-- | A strict identity monad: its steps evaluate and spark in the order written.
newtype Eval a = Eval (IO a)
  deriving (Functor, Applicative, Monad, MonadFix)

-- | Evaluates or sparks parts of a value. Use the value that it returns: a spark that only the
-- scheduler can reach is dropped.
type Strategy a = a -> Eval a

-- | The result of the steps.
runEval :: Eval a -> a
runEval (Eval steps) = unsafeDupablePerformIO steps
{-# INLINE runEval #-}

-- | Takes the steps at this point among other effects.
runEvalIO :: Eval a -> IO a
runEvalIO (Eval steps) = steps

{- HLINT ignore Finished "Use newtype instead of data" -}

-- | Lets a spark take steps without evaluating their result.
data Finished a = Finished a

-- | Takes the steps in a spark. The result selects from that spark, and so keeps it reachable.
parEval :: Eval a -> Eval a
parEval steps = (\(Finished a) -> a) <$> rpar (runEval (Finished <$> steps))
{-# INLINE parEval #-}

-- | The value, once the strategy has run on it.
using :: a -> Strategy a -> a
using a strategy = runEval (strategy a)
{-# INLINE using #-}

-- | 'using', flipped.
withStrategy :: Strategy a -> a -> a
withStrategy strategy a = a `using` strategy
{-# INLINE withStrategy #-}

-- | Runs a strategy at this point among other effects.
usingIO :: a -> Strategy a -> IO a
usingIO a strategy = runEvalIO (strategy a)

-- | 'usingIO', flipped.
withStrategyIO :: Strategy a -> a -> IO a
withStrategyIO = flip usingIO

-- | Runs the first strategy on what the second gives.
dot :: Strategy a -> Strategy a -> Strategy a
dot outer inner = outer . withStrategy inner

-- | Evaluates nothing.
r0 :: Strategy a
r0 = pure

-- | Evaluates to weak head normal form.
rseq :: Strategy a
rseq a = Eval (evaluate a)
{-# INLINE rseq #-}

-- | Evaluates in full.
rdeepseq :: NFData a => Strategy a
rdeepseq a = a <$ rseq (rnf a)

-- | Offers the value to other workers.
rpar :: Strategy a
rpar a = Eval (IO (spark# a))
{-# INLINE rpar #-}

-- | Runs a strategy in a spark.
rparWith :: Strategy a -> Strategy a
rparWith strategy a = parEval (strategy a)
{-# INLINE rparWith #-}
