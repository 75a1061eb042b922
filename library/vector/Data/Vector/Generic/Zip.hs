-- | Walking several vectors of any representation side by side.
module Data.Vector.Generic.Zip
  ( zipWith, izipWith, zip, zipWithM, zipWithM_, unzip, izipWithM_, izipWithM, zipWith3, zip3, unzip3, izipWith3
  , zipWith4, zip4, izipWith4, unzip4, zipWith5, izipWith5, zip5, unzip5, zipWith6, izipWith6, zip6, unzip6, eqBy
  , cmpBy
  ) where

import qualified Control.Monad as Monad
import qualified Data.List as List
import Data.Vector.Generic.Base
import Data.Vector.Generic.Build (fromList, generateM, length, toList)
import Data.Vector.Generic.Stream
import Data.Vector.Generic.Traverse (map)
import Data.Vector.Stream (Stream)
import qualified Data.Vector.Stream as Stream
import Prelude hiding (length, map, unzip, unzip3, zip, zip3, zipWith, zipWith3)

-- | Combines elements up to the end of the shorter vector.
zipWith :: (Vector v a, Vector v b, Vector v c) => (a -> b -> c) -> v a -> v b -> v c
zipWith f a b = unstream (Stream.zipWith f (stream a) (stream b))
{-# INLINE zipWith #-}

-- | 'zipWith' with each index.
izipWith :: (Vector v a, Vector v b, Vector v c) => (Int -> a -> b -> c) -> v a -> v b -> v c
izipWith f a b = unstream (Stream.zipWith (uncurry f) (Stream.indexed (stream a)) (stream b))
{-# INLINE izipWith #-}

-- | Pairs elements up to the end of the shorter vector.
zip :: (Vector v a, Vector v b, Vector v (a, b)) => v a -> v b -> v (a, b)
zip = zipWith (,)
{-# INLINE zip #-}

-- | 'zipWith' with effects.
zipWithM :: (Monad m, Vector v a, Vector v b, Vector v c) => (a -> b -> m c) -> v a -> v b -> m (v c)
zipWithM f a b = fromList <$> Monad.zipWithM f (toList a) (toList b)

-- | 'zipWithM' without results.
zipWithM_ :: (Monad m, Vector v a, Vector v b) => (a -> b -> m c) -> v a -> v b -> m ()
zipWithM_ f a b = Stream.foldr (>>) (return ()) (Stream.zipWith f (stream a) (stream b))
{-# INLINE zipWithM_ #-}

-- | Takes pairs apart.
unzip :: (Vector v a, Vector v b, Vector v (a, b)) => v (a, b) -> (v a, v b)
unzip v = (map fst v, map snd v)

-- | 'zipWithM_' with each index.
izipWithM_ :: (Monad m, Vector v a, Vector v b) => (Int -> a -> b -> m c) -> v a -> v b -> m ()
izipWithM_ f a b = sequence_ (List.zipWith3 f [0 ..] (toList a) (toList b))

-- | 'zipWithM' with each index.
izipWithM :: (Monad m, Vector v a, Vector v b, Vector v c) => (Int -> a -> b -> m c) -> v a -> v b -> m (v c)
izipWithM f a b = generateM (min (length a) (length b)) (\i -> withElement b i (withElement a i (f i)))

-- | 'zipWith' for three vectors.
zipWith3 :: (Vector v a, Vector v b, Vector v c, Vector v d) => (a -> b -> c -> d) -> v a -> v b -> v c -> v d
zipWith3 combine = izipWith3 (const combine)
{-# INLINE zipWith3 #-}

-- | 'zip' for three vectors.
zip3 :: (Vector v a, Vector v b, Vector v c, Vector v (a, b, c)) => v a -> v b -> v c -> v (a, b, c)
zip3 = zipWith3 (,,)
{-# INLINE zip3 #-}

-- | 'unzip' for three parts.
unzip3 :: (Vector v a, Vector v b, Vector v c, Vector v (a, b, c)) => v (a, b, c) -> (v a, v b, v c)
unzip3 v = (map (\(a, _, _) -> a) v, map (\(_, b, _) -> b) v, map (\(_, _, c) -> c) v)

-- | 'zipWith3' with each index.
izipWith3 :: (Vector v a, Vector v b, Vector v c, Vector v d) => (Int -> a -> b -> c -> d) -> v a -> v b -> v c -> v d
izipWith3 combine a b c = unstream (Stream.imap combine (stream a) `applying` b `applying` c)
{-# INLINE izipWith3 #-}

-- | 'zipWith' for four vectors.
zipWith4
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e)
  => (a -> b -> c -> d -> e) -> v a -> v b -> v c -> v d -> v e
zipWith4 combine = izipWith4 (const combine)
{-# INLINE zipWith4 #-}

-- | 'zip' for four vectors.
zip4
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v (a, b, c, d))
  => v a -> v b -> v c -> v d -> v (a, b, c, d)
zip4 = zipWith4 (,,,)
{-# INLINE zip4 #-}

-- | 'zipWith4' with each index.
izipWith4
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e)
  => (Int -> a -> b -> c -> d -> e) -> v a -> v b -> v c -> v d -> v e
izipWith4 combine a b c d = unstream (Stream.imap combine (stream a) `applying` b `applying` c `applying` d)
{-# INLINE izipWith4 #-}

-- | 'unzip' for four parts.
unzip4
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v (a, b, c, d))
  => v (a, b, c, d) -> (v a, v b, v c, v d)
unzip4 v =
  ( map (\(a, _, _, _) -> a) v, map (\(_, b, _, _) -> b) v, map (\(_, _, c, _) -> c) v
  , map (\(_, _, _, d) -> d) v )

-- | 'zipWith' for five vectors.
zipWith5
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v f)
  => (a -> b -> c -> d -> e -> f) -> v a -> v b -> v c -> v d -> v e -> v f
zipWith5 combine = izipWith5 (const combine)
{-# INLINE zipWith5 #-}

-- | 'zipWith5' with each index.
izipWith5
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v f)
  => (Int -> a -> b -> c -> d -> e -> f) -> v a -> v b -> v c -> v d -> v e -> v f
izipWith5 combine a b c d e =
  unstream (Stream.imap combine (stream a) `applying` b `applying` c `applying` d `applying` e)
{-# INLINE izipWith5 #-}

-- | 'zip' for five vectors.
zip5
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v (a, b, c, d, e))
  => v a -> v b -> v c -> v d -> v e -> v (a, b, c, d, e)
zip5 = zipWith5 (,,,,)
{-# INLINE zip5 #-}

-- | 'unzip' for five parts.
unzip5
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v (a, b, c, d, e))
  => v (a, b, c, d, e) -> (v a, v b, v c, v d, v e)
unzip5 v =
  ( map (\(a, _, _, _, _) -> a) v, map (\(_, b, _, _, _) -> b) v, map (\(_, _, c, _, _) -> c) v
  , map (\(_, _, _, d, _) -> d) v, map (\(_, _, _, _, e) -> e) v )

-- | 'zipWith' for six vectors.
zipWith6
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v f, Vector v g)
  => (a -> b -> c -> d -> e -> f -> g) -> v a -> v b -> v c -> v d -> v e -> v f -> v g
zipWith6 combine = izipWith6 (const combine)
{-# INLINE zipWith6 #-}

-- | 'zipWith6' with each index.
izipWith6
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v f, Vector v g)
  => (Int -> a -> b -> c -> d -> e -> f -> g) -> v a -> v b -> v c -> v d -> v e -> v f -> v g
izipWith6 combine a b c d e f =
  unstream (Stream.imap combine (stream a) `applying` b `applying` c `applying` d `applying` e `applying` f)
{-# INLINE izipWith6 #-}

-- | 'zip' for six vectors.
zip6
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v f, Vector v (a, b, c, d, e, f))
  => v a -> v b -> v c -> v d -> v e -> v f -> v (a, b, c, d, e, f)
zip6 = zipWith6 (,,,,,)
{-# INLINE zip6 #-}

-- | 'unzip' for six parts.
unzip6
  :: (Vector v a, Vector v b, Vector v c, Vector v d, Vector v e, Vector v f, Vector v (a, b, c, d, e, f))
  => v (a, b, c, d, e, f) -> (v a, v b, v c, v d, v e, v f)
unzip6 v =
  ( map (\(a, _, _, _, _, _) -> a) v, map (\(_, b, _, _, _, _) -> b) v, map (\(_, _, c, _, _, _) -> c) v
  , map (\(_, _, _, d, _, _) -> d) v, map (\(_, _, _, _, e, _) -> e) v, map (\(_, _, _, _, _, f) -> f) v )

-- | Whether two vectors match, element by element.
eqBy :: (Vector v a, Vector v b) => (a -> b -> Bool) -> v a -> v b -> Bool
eqBy equal a b = length a == length b && Stream.foldr (&&) True (Stream.zipWith equal (stream a) (stream b))
{-# INLINE eqBy #-}

-- | The lexicographic order by a comparison.
cmpBy :: (Vector v a, Vector v b) => (a -> b -> Ordering) -> v a -> v b -> Ordering
cmpBy order a b = Stream.foldr (<>) (compare (length a) (length b)) (Stream.zipWith order (stream a) (stream b))
{-# INLINE cmpBy #-}

-- | Gives each function of a stream its next argument.
applying :: Vector v a => Stream (a -> b) -> v a -> Stream b
applying functions v = Stream.zipWith id functions (stream v)
{-# INLINE applying #-}
