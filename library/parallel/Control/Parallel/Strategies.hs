-- | Strategies keep what a program computes apart from how its evaluation spreads over workers.
module Control.Parallel.Strategies
  ( module Control.Parallel.Strategies.Eval
  , module Control.Parallel.Strategies.Tuple
  , NFData, SeqStrategy, evalSeq
    -- * Containers
  , evalTraversable, parTraversable
  , evalList, parList, evalListN, parListN, evalListNth, parListNth, evalListSplitAt, parListSplitAt
  , parListChunk, parMap, evalBuffer, parBuffer
    -- * Application and composition
  , ($|), ($||), (.|), (.||), (-|), (-||)
    -- * Names from earlier versions
  , Done, demanding, sparking, (>|), (>||), rwhnf, unEval
  , seqTraverse, parTraverse, seqList, seqPair, parPair, seqTriple, parTriple
  ) where

import Control.DeepSeq (NFData)
import Control.Parallel (par, pseq)
import Control.Parallel.Strategies.Eval
import Control.Parallel.Strategies.Tuple
import Data.List.Split (chunksOf)

-- | A strategy of "Control.Seq".
type SeqStrategy a = a -> ()

-- | Runs a sequential strategy.
evalSeq :: SeqStrategy a -> Strategy a
evalSeq strategy a = a <$ rseq (strategy a)

-- | Evaluates the elements in order.
evalTraversable :: Traversable t => Strategy a -> Strategy (t a)
evalTraversable = traverse

-- | Sparks each element.
parTraversable :: Traversable t => Strategy a -> Strategy (t a)
parTraversable strategy = traverse (rparWith strategy)

-- | Evaluates the elements in order.
evalList :: Strategy a -> Strategy [a]
evalList = evalTraversable

-- | Sparks each element.
parList :: Strategy a -> Strategy [a]
parList = parTraversable

-- | Runs one strategy on the first elements, then another on the rest.
evalListSplitAt :: Int -> Strategy [a] -> Strategy [a] -> Strategy [a]
evalListSplitAt n onFront onBack xs = (++) <$> onFront front <*> onBack back
  where
    (front, back) = splitAt n xs

-- | As 'evalListSplitAt', with a spark for each part.
parListSplitAt :: Int -> Strategy [a] -> Strategy [a] -> Strategy [a]
parListSplitAt n onFront onBack = evalListSplitAt n (rparWith onFront) (rparWith onBack)

-- | Evaluates the first elements.
evalListN :: Int -> Strategy a -> Strategy [a]
evalListN n strategy = evalListSplitAt n (evalList strategy) r0

-- | Sparks the first elements.
parListN :: Int -> Strategy a -> Strategy [a]
parListN n = evalListN n . rparWith

-- | Evaluates the element at an index, if there is one.
evalListNth :: Int -> Strategy a -> Strategy [a]
evalListNth n strategy = evalListSplitAt n r0 (evalListN 1 strategy)

-- | Sparks the element at an index, if there is one.
parListNth :: Int -> Strategy a -> Strategy [a]
parListNth n = evalListNth n . rparWith

-- | Makes one spark for each run of that many elements.
parListChunk :: Int -> Strategy a -> Strategy [a]
parListChunk size strategy xs
  | size <= 1 = parList strategy xs
  | otherwise = concat <$> parList (evalList strategy) (chunksOf size xs)

-- | Maps with a spark for each result.
parMap :: Strategy b -> (a -> b) -> [a] -> [b]
parMap strategy f xs = map f xs `using` parList strategy

-- | Evaluates a lazy list that many elements ahead of its consumer.
evalBuffer :: Int -> Strategy a -> Strategy [a]
evalBuffer size strategy = pure . keepAhead pseq size . map (withStrategy strategy)

-- | Keeps that many elements of a lazy list sparked ahead of its consumer.
parBuffer :: Int -> Strategy a -> Strategy [a]
parBuffer size strategy = pure . keepAhead par size . map (withStrategy strategy)

-- | Starts the first elements at once, and one more for each that is consumed.
keepAhead :: (a -> [a] -> [a]) -> Int -> [a] -> [a]
keepAhead start size list = roll list (fill size list)
  where
    fill 0 xs = xs
    fill _ [] = []
    fill n (x : xs) = x `start` fill (n - 1) xs
    roll (x : xs) (ahead : rest) = ahead `start` (x : roll xs rest)
    roll xs _ = xs
{-# INLINE keepAhead #-}

-- | Application that first runs a strategy on the argument.
($|) :: (a -> b) -> Strategy a -> a -> b
(f $| strategy) a = let argument = a `using` strategy in argument `pseq` f argument

-- | Application in parallel with a strategy on the argument.
($||) :: (a -> b) -> Strategy a -> a -> b
(f $|| strategy) a = let argument = a `using` strategy in argument `par` f argument

-- | Composition that runs a strategy on the value in between.
(.|) :: (b -> c) -> Strategy b -> (a -> b) -> a -> c
(f .| strategy) g = (f $| strategy) . g

-- | Composition in parallel with a strategy on the value in between.
(.||) :: (b -> c) -> Strategy b -> (a -> b) -> a -> c
(f .|| strategy) g = (f $|| strategy) . g

-- | '.|' from left to right.
(-|) :: (a -> b) -> Strategy b -> (b -> c) -> a -> c
(f -| strategy) g = (g $| strategy) . f

-- | '.||' from left to right.
(-||) :: (a -> b) -> Strategy b -> (b -> c) -> a -> c
(f -|| strategy) g = (g $|| strategy) . f

-- | What a strategy gave before there was 'Eval'.
type Done = ()

-- | 'pseq', flipped.
demanding :: a -> Done -> a
demanding a done = done `pseq` a

-- | 'par', flipped.
sparking :: a -> Done -> a
sparking a done = done `par` a

-- | 'seq'.
(>|) :: Done -> Done -> Done
(>|) = seq

-- | 'par'.
(>||) :: Done -> Done -> Done
(>||) = par

-- | 'rseq'.
rwhnf :: Strategy a
rwhnf = rseq

-- | 'runEval'.
unEval :: Eval a -> a
unEval = runEval

-- | 'evalTraversable'.
seqTraverse :: Traversable t => Strategy a -> Strategy (t a)
seqTraverse = evalTraversable

-- | 'parTraversable'.
parTraverse :: Traversable t => Strategy a -> Strategy (t a)
parTraverse = parTraversable

-- | 'evalList'.
seqList :: Strategy a -> Strategy [a]
seqList = evalList

-- | 'evalTuple2'.
seqPair :: Strategy a -> Strategy b -> Strategy (a, b)
seqPair = evalTuple2

-- | 'parTuple2'.
parPair :: Strategy a -> Strategy b -> Strategy (a, b)
parPair = parTuple2

-- | 'evalTuple3'.
seqTriple :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
seqTriple = evalTuple3

-- | 'parTuple3'.
parTriple :: Strategy a -> Strategy b -> Strategy c -> Strategy (a, b, c)
parTriple = parTuple3
