{-# LANGUAGE MagicHash, NoImplicitPrelude, UnboxedTuples #-}

-- | Functions, lists and monads: what nearly every other module needs.
--
-- Note [Fusion]
--
-- The optimiser rewrites @foldr f z (build g)@ to @g f z@, and likewise for 'augment'. So a function that makes a
-- list through 'build', or reads one through 'foldr', is marked INLINE, and a pipeline of them becomes one loop.
-- What does not fuse becomes a loop at the place of use. '++' is plain, since the optimiser knows it by name.
module GHC.Base
  ( module GHC.Classes, module GHC.Prim, module GHC.Prim.Derived, module GHC.Types
  , error, errorWithoutStackTrace, undefined
  , Functor (..), Applicative (..), Monad (..), MonadFail (..)
  , Alternative (..), MonadPlus (..), IsString (..), Maybe (..), NonEmpty (..), String
  , id, const, (.), flip, ($), ($!), until, asTypeOf, otherwise, oneShot, lazy, inline, noinline, runRW#
  , foldr, build, augment, map, (++), eqString
  , (<**>), liftA, liftA3, (=<<), join, when, sequence, mapM, ap, liftM, liftM2, liftM3, liftM4, liftM5
  , unIO, returnIO, bindIO, thenIO, failIO
  , ord, unsafeChr, minInt, maxInt, getTag, quotInt, remInt, divInt, modInt, quotRemInt, divModInt
  ) where

import GHC.Classes
import GHC.Err
import GHC.Prim
import GHC.Prim.Derived
import GHC.Types

-- Where a lambda stands decides what is inlined and what is run once.
{- HLINT ignore "Avoid lambda" -}
{- HLINT ignore "Eta reduce" -}
{- HLINT ignore "Redundant lambda" -}
-- What these hints recommend is defined here, or in a module that imports this one.
{- HLINT ignore "Use <$>" -}
{- HLINT ignore "Use >=" -}
{- HLINT ignore "Use tuple-section" -}

infixr 9 .
infixr 5 ++, :|
infixl 4 <$, <*>, <*, *>, <**>
infixl 3 <|>
infixl 1 >>, >>=
infixr 1 =<<
infixr 0 $, $!

-- | A list of characters.
type String = [Char]

-- | A value that may be missing.
data Maybe a = Nothing | Just a

-- | A list with at least one element.
data NonEmpty a = a :| [a]
  deriving (Eq, Ord)

-- * Classes

-- | Containers and computations that can be mapped over.
class Functor f where
  fmap :: (a -> b) -> f a -> f b
  (<$) :: a -> f b -> f a
  (<$) a = fmap (const a)

-- | Functors whose effects can be put in sequence.
class Functor f => Applicative f where
  pure :: a -> f a
  (<*>) :: f (a -> b) -> f a -> f b
  liftA2 :: (a -> b -> c) -> f a -> f b -> f c
  (*>) :: f a -> f b -> f b
  (<*) :: f a -> f b -> f a
  (<*>) = liftA2 id
  liftA2 f a = (<*>) (fmap f a)
  a *> b = (id <$ a) <*> b
  (<*) = liftA2 const
  {-# MINIMAL pure, ((<*>) | liftA2) #-}

-- | Applicative functors in which an effect may depend on an earlier result.
class Applicative m => Monad m where
  (>>=) :: m a -> (a -> m b) -> m b
  (>>) :: m a -> m b -> m b
  return :: a -> m a
  a >> b = a >>= const b
  {-# INLINE (>>) #-}
  return = pure

-- | Monads in which a pattern of a @do@ block may fail.
class Monad m => MonadFail m where
  fail :: String -> m a

-- | Applicative functors with failure and choice.
class Applicative f => Alternative f where
  empty :: f a
  (<|>) :: f a -> f a -> f a
  some, many :: f a -> f [a]
  some item = atLeastOne where atLeastOne = liftA2 (:) item (atLeastOne <|> pure [])
  many item = anyNumber where anyNumber = liftA2 (:) item anyNumber <|> pure []

-- | Monads with failure and choice.
class (Alternative m, Monad m) => MonadPlus m where
  mzero :: m a
  mplus :: m a -> m a -> m a
  mzero = empty
  mplus = (<|>)

-- | Types that string literals can have under @OverloadedStrings@.
class IsString a where
  fromString :: String -> a

-- * Functions

-- | Its argument.
id :: a -> a
id a = a

-- | Its first argument.
const :: a -> b -> a
const a _ = a

-- | Composition.
(.) :: (b -> c) -> (a -> b) -> a -> c
(.) f g = \a -> f (g a)
{-# INLINE (.) #-}

-- | The function with its first two arguments swapped.
flip :: (a -> b -> c) -> b -> a -> c
flip f b a = f a b

-- | Application, at the lowest precedence.
($) :: (a -> b) -> a -> b
f $ a = f a
{-# INLINE ($) #-}

-- | Application that evaluates the argument first.
($!) :: (a -> b) -> a -> b
f $! a = case a of !value -> f value
{-# INLINE ($!) #-}

-- | Applies the function until the condition holds.
until :: (a -> Bool) -> (a -> a) -> a -> a
until done step = go where go a = if done a then a else go (step a)
{-# INLINE until #-}

-- | Its first argument, at the type of the second.
asTypeOf :: a -> a -> a
asTypeOf = const

-- | The guard that always holds.
otherwise :: Bool
otherwise = True

-- | Tells the optimiser that the function is called at most once.
oneShot :: (a -> b) -> a -> b
oneShot f = f

-- | The identity, which hides its argument from the optimiser.
lazy, noinline :: a -> a
lazy a = a
{-# NOINLINE lazy #-}
noinline = lazy

-- | The identity.
inline :: a -> a
inline a = a

-- | Runs a function of the state token in a thread of effects of its own.
runRW# :: (State# RealWorld -> (# State# RealWorld, a #)) -> (# State# RealWorld, a #)
runRW# action = action realWorld#
{-# INLINE runRW# #-}

-- * Lists

-- | Replaces each cons by the function and the nil by the value. See Note [Fusion].
foldr :: (a -> b -> b) -> b -> [a] -> b
foldr f z = go
  where
    go [] = z
    go (a : as) = f a (go as)
{-# INLINE foldr #-}

-- | The list that a producer makes from its constructors. See Note [Fusion].
build :: (forall b. (a -> b -> b) -> b -> b) -> [a]
build producer = producer (:) []
{-# INLINE build #-}

-- | The list that a producer makes in front of another. See Note [Fusion].
augment :: (forall b. (a -> b -> b) -> b -> b) -> [a] -> [a]
augment producer rest = producer (:) rest
{-# INLINE augment #-}

-- | Applies a function to each element.
map :: (a -> b) -> [a] -> [b]
map f as = build (\cons nil -> foldr (\a rest -> cons (f a) rest) nil as)
{-# INLINE map #-}

-- | One list after another.
(++) :: [a] -> [a] -> [a]
[] ++ bs = bs
(a : as) ++ bs = a : as ++ bs

-- | Equality of strings, which string patterns use.
eqString :: String -> String -> Bool
eqString [] [] = True
eqString (a : as) (b : bs) = a == b && eqString as bs
eqString _ _ = False

-- * Applicative functors and monads

-- | '<*>' with the argument first, effects included.
(<**>) :: Applicative f => f a -> f (a -> b) -> f b
(<**>) = liftA2 (\a f -> f a)

-- | 'fmap', in terms of 'Applicative'.
liftA :: Applicative f => (a -> b) -> f a -> f b
liftA f a = pure f <*> a

-- | Lifts a function of three arguments.
liftA3 :: Applicative f => (a -> b -> c -> d) -> f a -> f b -> f c -> f d
liftA3 f a b c = liftA2 f a b <*> c

-- | '>>=' with the function first.
(=<<) :: Monad m => (a -> m b) -> m a -> m b
f =<< a = a >>= f

-- | Runs an action and then the action that it gives.
join :: Monad m => m (m a) -> m a
join outer = outer >>= id

-- | Runs the action if the condition holds.
when :: Applicative f => Bool -> f () -> f ()
when condition action = if condition then action else pure ()
{-# INLINE when #-}

-- | Runs a list of actions in order.
sequence :: Monad m => [m a] -> m [a]
sequence = mapM id
{-# INLINE sequence #-}

-- | Runs an action for each element of a list, in order.
mapM :: Monad m => (a -> m b) -> [a] -> m [b]
mapM f = foldr (\a rest -> liftM2 (:) (f a) rest) (return [])
{-# INLINE mapM #-}

-- | '<*>', in terms of 'Monad'.
ap :: Monad m => m (a -> b) -> m a -> m b
ap mf ma = do { f <- mf; a <- ma; return (f a) }
{-# INLINE ap #-}

-- | 'fmap', in terms of 'Monad'.
liftM :: Monad m => (a -> r) -> m a -> m r
liftM f ma = do { a <- ma; return (f a) }
{-# INLINE liftM #-}

-- | Lifts a function of two arguments.
liftM2 :: Monad m => (a -> b -> r) -> m a -> m b -> m r
liftM2 f ma mb = do { a <- ma; b <- mb; return (f a b) }
{-# INLINE liftM2 #-}

-- | Lifts a function of three arguments.
liftM3 :: Monad m => (a -> b -> c -> r) -> m a -> m b -> m c -> m r
liftM3 f ma mb mc = do { a <- ma; liftM2 (f a) mb mc }

-- | Lifts a function of four arguments.
liftM4 :: Monad m => (a -> b -> c -> d -> r) -> m a -> m b -> m c -> m d -> m r
liftM4 f ma mb mc md = do { a <- ma; liftM3 (f a) mb mc md }

-- | Lifts a function of five arguments.
liftM5 :: Monad m => (a -> b -> c -> d -> e -> r) -> m a -> m b -> m c -> m d -> m e -> m r
liftM5 f ma mb mc md me = do { a <- ma; liftM4 (f a) mb mc md me }

-- * IO

-- | An action as a function of the state token.
unIO :: IO a -> State# RealWorld -> (# State# RealWorld, a #)
unIO (IO action) = action
{-# INLINE unIO #-}

-- | 'return' at 'IO'.
returnIO :: a -> IO a
returnIO a = IO (\s -> (# s, a #))
{-# INLINE returnIO #-}

-- | '>>=' at 'IO'.
bindIO :: IO a -> (a -> IO b) -> IO b
bindIO (IO first) next = IO (\s0 -> case first s0 of (# s1, a #) -> unIO (next a) s1)
{-# INLINE bindIO #-}

-- | '>>' at 'IO'.
thenIO :: IO a -> IO b -> IO b
thenIO (IO first) next = IO (\s0 -> case first s0 of (# s1, _ #) -> unIO next s1)
{-# INLINE thenIO #-}

-- | Throws a user error.
foreign import prim "GHC.IO.Exception.failIO" failIO :: String -> IO a

-- | Runs the second action if the first throws an @IOException@.
foreign import prim "GHC.IO.Exception.mplusIO" mplusIO :: IO a -> IO a -> IO a

-- * Characters and integers

-- | A character's code point.
ord :: Char -> Int
ord (C# c) = I# (ord# c)

-- | The character with a code point, which is not checked.
unsafeChr :: Int -> Char
unsafeChr (I# code) = C# (chr# code)

-- | The bounds of 'Int'.
minInt, maxInt :: Int
minInt = I# (notI# 0x7fffffffffffffff#)
maxInt = I# 0x7fffffffffffffff#

-- | The position of a value's constructor in its declaration.
getTag :: a -> Int#
getTag a = dataToTag# a
{-# INLINE getTag #-}

-- | Division that checks neither for zero nor for overflow.
quotInt, remInt, divInt, modInt :: Int -> Int -> Int
quotInt (I# a) (I# b) = I# (quotInt# a b)
remInt (I# a) (I# b) = I# (remInt# a b)
divInt (I# a) (I# b) = I# (divInt# a b)
modInt (I# a) (I# b) = I# (modInt# a b)
{-# INLINE divInt #-}
{-# INLINE modInt #-}

-- | Division with remainder that checks neither for zero nor for overflow.
quotRemInt, divModInt :: Int -> Int -> (Int, Int)
quotRemInt (I# a) (I# b) = case quotRemInt# a b of (# q, r #) -> (I# q, I# r)
divModInt (I# a) (I# b) = case divModInt# a b of (# q, r #) -> (I# q, I# r)
{-# INLINE quotRemInt #-}
{-# INLINE divModInt #-}

-- * Instances

instance Eq a => Eq (Maybe a) where
  Nothing == Nothing = True
  Just a == Just b = a == b
  _ == _ = False

-- As in a derived instance, the operators all rest on '<', which decides how a NaN compares.
instance Ord a => Ord (Maybe a) where
  compare Nothing Nothing = EQ
  compare Nothing (Just _) = LT
  compare (Just _) Nothing = GT
  compare (Just a) (Just b) = compare a b
  Nothing < b = case b of { Nothing -> False; Just _ -> True }
  Just a < b = case b of { Nothing -> False; Just c -> a < c }
  a <= b = not (b < a)
  a > b = b < a
  a >= b = not (a < b)

instance a ~ Char => IsString [a] where
  fromString text = text

instance Functor [] where
  fmap = map
  {-# INLINE fmap #-}

instance Applicative [] where
  pure a = build (\cons nil -> cons a nil)
  {-# INLINE pure #-}
  fs <*> as = fs >>= \f -> map f as
  {-# INLINE (<*>) #-}
  liftA2 f as bs = as >>= \a -> map (f a) bs
  {-# INLINE liftA2 #-}
  as *> bs = as >>= const bs
  {-# INLINE (*>) #-}

instance Monad [] where
  as >>= f = build (\cons nil -> foldr (\a rest -> foldr cons rest (f a)) nil as)
  {-# INLINE (>>=) #-}

instance MonadFail [] where
  fail _ = []

instance Alternative [] where
  empty = []
  (<|>) = (++)

instance MonadPlus []

instance Functor Maybe where
  fmap _ Nothing = Nothing
  fmap f (Just a) = Just (f a)

instance Applicative Maybe where
  pure = Just
  Just f <*> a = fmap f a
  Nothing <*> _ = Nothing
  liftA2 f (Just a) (Just b) = Just (f a b)
  liftA2 _ _ _ = Nothing
  Just _ *> b = b
  Nothing *> _ = Nothing

instance Monad Maybe where
  Just a >>= f = f a
  Nothing >>= _ = Nothing

instance MonadFail Maybe where
  fail _ = Nothing

instance Alternative Maybe where
  empty = Nothing
  Nothing <|> b = b
  a <|> _ = a

instance MonadPlus Maybe

instance Functor NonEmpty where
  fmap f ~(a :| as) = f a :| map f as

instance Applicative NonEmpty where
  pure a = a :| []
  (<*>) = ap
  liftA2 = liftM2

instance Monad NonEmpty where
  ~(a :| as) >>= f = b :| bs ++ (as >>= \later -> case f later of c :| cs -> c : cs)
    where b :| bs = f a

instance Functor IO where
  fmap f action = bindIO action (\a -> returnIO (f a))
  {-# INLINE fmap #-}

instance Applicative IO where
  pure = returnIO
  (<*>) = ap
  liftA2 = liftM2
  (*>) = thenIO

instance Monad IO where
  (>>=) = bindIO
  (>>) = thenIO

instance MonadFail IO where
  fail = failIO

instance Alternative IO where
  empty = failIO "mzero"
  (<|>) = mplusIO

instance MonadPlus IO

instance Functor ((->) r) where
  fmap = (.)

instance Applicative ((->) r) where
  pure = const
  (<*>) f g r = f r (g r)
  liftA2 f g h r = f (g r) (h r)

instance Monad ((->) r) where
  f >>= next = \r -> next (f r) r

instance Functor ((,) a) where
  fmap f (a, b) = (a, f b)

instance Functor ((,,) a b) where
  fmap f (a, b, c) = (a, b, f c)

instance Functor ((,,,) a b c) where
  fmap f (a, b, c, d) = (a, b, c, f d)
