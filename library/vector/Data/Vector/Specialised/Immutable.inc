-- The functions of Data.Vector.Generic at one kind of vector. The module that includes this names it `Vector`, its
-- mutable form `MVector`, and the constraint on their elements `Element`.

infixl 9 !, !?
infixr 5 ++
infix 4 `elem`, `notElem`

length :: Element a => Vector a -> Int
length = Generic.length
{-# INLINE length #-}

null :: Element a => Vector a -> Bool
null = Generic.null

(!) :: Element a => Vector a -> Int -> a
(!) = (Generic.!)
{-# INLINE (!) #-}

(!?) :: Element a => Vector a -> Int -> Maybe a
(!?) = (Generic.!?)
{-# INLINE (!?) #-}

unsafeIndex :: Element a => Vector a -> Int -> a
unsafeIndex = Generic.unsafeIndex
{-# INLINE unsafeIndex #-}

indexM :: (Monad m, Element a) => Vector a -> Int -> m a
indexM = Generic.indexM

unsafeIndexM :: (Monad m, Element a) => Vector a -> Int -> m a
unsafeIndexM = Generic.unsafeIndexM

head :: Element a => Vector a -> a
head = Generic.head

last :: Element a => Vector a -> a
last = Generic.last

unsafeHead :: Element a => Vector a -> a
unsafeHead = Generic.unsafeHead

unsafeLast :: Element a => Vector a -> a
unsafeLast = Generic.unsafeLast

slice :: Element a => Int -> Int -> Vector a -> Vector a
slice = Generic.slice

unsafeSlice :: Element a => Int -> Int -> Vector a -> Vector a
unsafeSlice = Generic.unsafeSlice

init :: Element a => Vector a -> Vector a
init = Generic.init

tail :: Element a => Vector a -> Vector a
tail = Generic.tail

take :: Element a => Int -> Vector a -> Vector a
take = Generic.take

drop :: Element a => Int -> Vector a -> Vector a
drop = Generic.drop

splitAt :: Element a => Int -> Vector a -> (Vector a, Vector a)
splitAt = Generic.splitAt

uncons :: Element a => Vector a -> Maybe (a, Vector a)
uncons = Generic.uncons

unsnoc :: Element a => Vector a -> Maybe (Vector a, a)
unsnoc = Generic.unsnoc

empty :: Element a => Vector a
empty = Generic.empty

singleton :: Element a => a -> Vector a
singleton = Generic.singleton

replicate :: Element a => Int -> a -> Vector a
replicate = Generic.replicate
{-# INLINE replicate #-}

generate :: Element a => Int -> (Int -> a) -> Vector a
generate = Generic.generate
{-# INLINE generate #-}

iterateN :: Element a => Int -> (a -> a) -> a -> Vector a
iterateN = Generic.iterateN
{-# INLINE iterateN #-}

replicateM :: (Monad m, Element a) => Int -> m a -> m (Vector a)
replicateM = Generic.replicateM
{-# INLINE replicateM #-}

generateM :: (Monad m, Element a) => Int -> (Int -> m a) -> m (Vector a)
generateM = Generic.generateM
{-# INLINE generateM #-}

create :: Element a => (forall s. ST s (MVector s a)) -> Vector a
create = Generic.create
{-# INLINE create #-}

unfoldr :: Element a => (b -> Maybe (a, b)) -> b -> Vector a
unfoldr = Generic.unfoldr
{-# INLINE unfoldr #-}

unfoldrN :: Element a => Int -> (b -> Maybe (a, b)) -> b -> Vector a
unfoldrN = Generic.unfoldrN
{-# INLINE unfoldrN #-}

unfoldrExactN :: Element a => Int -> (b -> (a, b)) -> b -> Vector a
unfoldrExactN = Generic.unfoldrExactN
{-# INLINE unfoldrExactN #-}

unfoldrM :: (Monad m, Element a) => (b -> m (Maybe (a, b))) -> b -> m (Vector a)
unfoldrM = Generic.unfoldrM

constructN :: Element a => Int -> (Vector a -> a) -> Vector a
constructN = Generic.constructN

enumFromN :: (Element a, Num a) => a -> Int -> Vector a
enumFromN = Generic.enumFromN
{-# INLINE enumFromN #-}

enumFromStepN :: (Element a, Num a) => a -> a -> Int -> Vector a
enumFromStepN = Generic.enumFromStepN
{-# INLINE enumFromStepN #-}

enumFromTo :: (Element a, Enum a) => a -> a -> Vector a
enumFromTo = Generic.enumFromTo
{-# INLINE enumFromTo #-}

enumFromThenTo :: (Element a, Enum a) => a -> a -> a -> Vector a
enumFromThenTo = Generic.enumFromThenTo
{-# INLINE enumFromThenTo #-}

cons :: Element a => a -> Vector a -> Vector a
cons = Generic.cons

snoc :: Element a => Vector a -> a -> Vector a
snoc = Generic.snoc

(++) :: Element a => Vector a -> Vector a -> Vector a
(++) = (Generic.++)

concat :: Element a => [Vector a] -> Vector a
concat = Generic.concat

force :: Element a => Vector a -> Vector a
force = Generic.force

(//) :: Element a => Vector a -> [(Int, a)] -> Vector a
(//) = (Generic.//)
{-# INLINE (//) #-}

update_ :: Element a => Vector a -> Vector Int -> Vector a -> Vector a
update_ = Generic.update_

accum :: Element a => (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
accum = Generic.accum
{-# INLINE accum #-}

reverse :: Element a => Vector a -> Vector a
reverse = Generic.reverse
{-# INLINE reverse #-}

backpermute :: Element a => Vector a -> Vector Int -> Vector a
backpermute = Generic.backpermute
{-# INLINE backpermute #-}

modify :: Element a => (forall s. MVector s a -> ST s ()) -> Vector a -> Vector a
modify = Generic.modify
{-# INLINE modify #-}

toList :: Element a => Vector a -> [a]
toList = Generic.toList
{-# INLINE toList #-}

fromList :: Element a => [a] -> Vector a
fromList = Generic.fromList
{-# INLINE fromList #-}

fromListN :: Element a => Int -> [a] -> Vector a
fromListN = Generic.fromListN

freeze :: (PrimMonad m, Element a) => MVector (PrimState m) a -> m (Vector a)
freeze = Generic.freeze

thaw :: (PrimMonad m, Element a) => Vector a -> m (MVector (PrimState m) a)
thaw = Generic.thaw

copy :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Vector a -> m ()
copy = Generic.copy

unsafeFreeze :: (PrimMonad m, Element a) => MVector (PrimState m) a -> m (Vector a)
unsafeFreeze = Generic.unsafeFreeze

unsafeThaw :: (PrimMonad m, Element a) => Vector a -> m (MVector (PrimState m) a)
unsafeThaw = Generic.unsafeThaw

iterateNM :: (Monad m, Element a) => Int -> (a -> m a) -> a -> m (Vector a)
iterateNM = Generic.iterateNM

unfoldrNM :: (Monad m, Element a) => Int -> (b -> m (Maybe (a, b))) -> b -> m (Vector a)
unfoldrNM = Generic.unfoldrNM

unfoldrExactNM :: (Monad m, Element a) => Int -> (b -> m (a, b)) -> b -> m (Vector a)
unfoldrExactNM = Generic.unfoldrExactNM

accumulate_ :: (Element a, Element b) => (a -> b -> a) -> Vector a -> Vector Int -> Vector b -> Vector a
accumulate_ = Generic.accumulate_

unsafeTake :: Element a => Int -> Vector a -> Vector a
unsafeTake = Generic.unsafeTake

unsafeDrop :: Element a => Int -> Vector a -> Vector a
unsafeDrop = Generic.unsafeDrop

unsafeInit :: Element a => Vector a -> Vector a
unsafeInit = Generic.unsafeInit

unsafeTail :: Element a => Vector a -> Vector a
unsafeTail = Generic.unsafeTail

unsafeUpd :: Element a => Vector a -> [(Int, a)] -> Vector a
unsafeUpd = Generic.unsafeUpd

unsafeAccum :: Element a => (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
unsafeAccum = Generic.unsafeAccum

unsafeBackpermute :: Element a => Vector a -> Vector Int -> Vector a
unsafeBackpermute = Generic.unsafeBackpermute

unsafeCopy :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Vector a -> m ()
unsafeCopy = Generic.unsafeCopy

headM :: (Monad m, Element a) => Vector a -> m a
headM = Generic.headM

lastM :: (Monad m, Element a) => Vector a -> m a
lastM = Generic.lastM

unsafeHeadM :: (Monad m, Element a) => Vector a -> m a
unsafeHeadM = Generic.unsafeHeadM

unsafeLastM :: (Monad m, Element a) => Vector a -> m a
unsafeLastM = Generic.unsafeLastM

createT :: (Traversable f, Element a) => (forall s. ST s (f (MVector s a))) -> f (Vector a)
createT = Generic.createT

constructrN :: Element a => Int -> (Vector a -> a) -> Vector a
constructrN = Generic.constructrN

unsafeUpdate_ :: Element a => Vector a -> Vector Int -> Vector a -> Vector a
unsafeUpdate_ = Generic.unsafeUpdate_

unsafeAccumulate_ :: (Element a, Element b) => (a -> b -> a) -> Vector a -> Vector Int -> Vector b -> Vector a
unsafeAccumulate_ = Generic.unsafeAccumulate_

map :: (Element a, Element b) => (a -> b) -> Vector a -> Vector b
map = Generic.map
{-# INLINE map #-}

imap :: (Element a, Element b) => (Int -> a -> b) -> Vector a -> Vector b
imap = Generic.imap
{-# INLINE imap #-}

concatMap :: (Element a, Element b) => (a -> Vector b) -> Vector a -> Vector b
concatMap = Generic.concatMap

mapM :: (Monad m, Element a, Element b) => (a -> m b) -> Vector a -> m (Vector b)
mapM = Generic.mapM
{-# INLINE mapM #-}

imapM :: (Monad m, Element a, Element b) => (Int -> a -> m b) -> Vector a -> m (Vector b)
imapM = Generic.imapM
{-# INLINE imapM #-}

mapM_ :: (Monad m, Element a) => (a -> m b) -> Vector a -> m ()
mapM_ = Generic.mapM_
{-# INLINE mapM_ #-}

imapM_ :: (Monad m, Element a) => (Int -> a -> m b) -> Vector a -> m ()
imapM_ = Generic.imapM_
{-# INLINE imapM_ #-}

forM :: (Monad m, Element a, Element b) => Vector a -> (a -> m b) -> m (Vector b)
forM = Generic.forM
{-# INLINE forM #-}

forM_ :: (Monad m, Element a) => Vector a -> (a -> m b) -> m ()
forM_ = Generic.forM_
{-# INLINE forM_ #-}

iforM :: (Monad m, Element a, Element b) => Vector a -> (Int -> a -> m b) -> m (Vector b)
iforM = Generic.iforM

iforM_ :: (Monad m, Element a) => Vector a -> (Int -> a -> m b) -> m ()
iforM_ = Generic.iforM_
{-# INLINE iforM_ #-}

filter :: Element a => (a -> Bool) -> Vector a -> Vector a
filter = Generic.filter
{-# INLINE filter #-}

ifilter :: Element a => (Int -> a -> Bool) -> Vector a -> Vector a
ifilter = Generic.ifilter
{-# INLINE ifilter #-}

filterM :: (Monad m, Element a) => (a -> m Bool) -> Vector a -> m (Vector a)
filterM = Generic.filterM

uniq :: (Element a, Eq a) => Vector a -> Vector a
uniq = Generic.uniq

mapMaybe :: (Element a, Element b) => (a -> Maybe b) -> Vector a -> Vector b
mapMaybe = Generic.mapMaybe
{-# INLINE mapMaybe #-}

imapMaybe :: (Element a, Element b) => (Int -> a -> Maybe b) -> Vector a -> Vector b
imapMaybe = Generic.imapMaybe
{-# INLINE imapMaybe #-}

takeWhile :: Element a => (a -> Bool) -> Vector a -> Vector a
takeWhile = Generic.takeWhile
{-# INLINE takeWhile #-}

dropWhile :: Element a => (a -> Bool) -> Vector a -> Vector a
dropWhile = Generic.dropWhile

partition :: Element a => (a -> Bool) -> Vector a -> (Vector a, Vector a)
partition = Generic.partition
{-# INLINE partition #-}

span :: Element a => (a -> Bool) -> Vector a -> (Vector a, Vector a)
span = Generic.span

break :: Element a => (a -> Bool) -> Vector a -> (Vector a, Vector a)
break = Generic.break

elem :: (Element a, Eq a) => a -> Vector a -> Bool
elem = Generic.elem
{-# INLINE elem #-}

notElem :: (Element a, Eq a) => a -> Vector a -> Bool
notElem = Generic.notElem

find :: Element a => (a -> Bool) -> Vector a -> Maybe a
find = Generic.find
{-# INLINE find #-}

findIndex :: Element a => (a -> Bool) -> Vector a -> Maybe Int
findIndex = Generic.findIndex
{-# INLINE findIndex #-}

findIndices :: Element a => (a -> Bool) -> Vector a -> Vector Int
findIndices = Generic.findIndices
{-# INLINE findIndices #-}

elemIndex :: (Element a, Eq a) => a -> Vector a -> Maybe Int
elemIndex = Generic.elemIndex

elemIndices :: (Element a, Eq a) => a -> Vector a -> Vector Int
elemIndices = Generic.elemIndices

foldl :: Element a => (b -> a -> b) -> b -> Vector a -> b
foldl = Generic.foldl
{-# INLINE foldl #-}

foldl' :: Element a => (b -> a -> b) -> b -> Vector a -> b
foldl' = Generic.foldl'
{-# INLINE foldl' #-}

foldl1 :: Element a => (a -> a -> a) -> Vector a -> a
foldl1 = Generic.foldl1

foldl1' :: Element a => (a -> a -> a) -> Vector a -> a
foldl1' = Generic.foldl1'
{-# INLINE foldl1' #-}

foldr :: Element a => (a -> b -> b) -> b -> Vector a -> b
foldr = Generic.foldr
{-# INLINE foldr #-}

foldr' :: Element a => (a -> b -> b) -> b -> Vector a -> b
foldr' = Generic.foldr'
{-# INLINE foldr' #-}

foldr1 :: Element a => (a -> a -> a) -> Vector a -> a
foldr1 = Generic.foldr1

ifoldl :: Element a => (b -> Int -> a -> b) -> b -> Vector a -> b
ifoldl = Generic.ifoldl
{-# INLINE ifoldl #-}

ifoldl' :: Element a => (b -> Int -> a -> b) -> b -> Vector a -> b
ifoldl' = Generic.ifoldl'
{-# INLINE ifoldl' #-}

ifoldr :: Element a => (Int -> a -> b -> b) -> b -> Vector a -> b
ifoldr = Generic.ifoldr
{-# INLINE ifoldr #-}

foldMap :: (Monoid r, Element a) => (a -> r) -> Vector a -> r
foldMap = Generic.foldMap

all :: Element a => (a -> Bool) -> Vector a -> Bool
all = Generic.all
{-# INLINE all #-}

any :: Element a => (a -> Bool) -> Vector a -> Bool
any = Generic.any
{-# INLINE any #-}

and :: Element Bool => Vector Bool -> Bool
and = Generic.and
{-# INLINE and #-}

or :: Element Bool => Vector Bool -> Bool
or = Generic.or
{-# INLINE or #-}

sum :: (Element a, Num a) => Vector a -> a
sum = Generic.sum
{-# INLINE sum #-}

product :: (Element a, Num a) => Vector a -> a
product = Generic.product
{-# INLINE product #-}

maximum :: (Element a, Ord a) => Vector a -> a
maximum = Generic.maximum
{-# INLINE maximum #-}

minimum :: (Element a, Ord a) => Vector a -> a
minimum = Generic.minimum
{-# INLINE minimum #-}

maximumBy :: Element a => (a -> a -> Ordering) -> Vector a -> a
maximumBy = Generic.maximumBy

minimumBy :: Element a => (a -> a -> Ordering) -> Vector a -> a
minimumBy = Generic.minimumBy

maxIndex :: (Element a, Ord a) => Vector a -> Int
maxIndex = Generic.maxIndex

minIndex :: (Element a, Ord a) => Vector a -> Int
minIndex = Generic.minIndex

maxIndexBy :: Element a => (a -> a -> Ordering) -> Vector a -> Int
maxIndexBy = Generic.maxIndexBy
{-# INLINE maxIndexBy #-}

minIndexBy :: Element a => (a -> a -> Ordering) -> Vector a -> Int
minIndexBy = Generic.minIndexBy
{-# INLINE minIndexBy #-}

foldM :: (Monad m, Element a) => (b -> a -> m b) -> b -> Vector a -> m b
foldM = Generic.foldM
{-# INLINE foldM #-}

foldM' :: (Monad m, Element a) => (b -> a -> m b) -> b -> Vector a -> m b
foldM' = Generic.foldM'
{-# INLINE foldM' #-}

foldM_ :: (Monad m, Element a) => (b -> a -> m b) -> b -> Vector a -> m ()
foldM_ = Generic.foldM_
{-# INLINE foldM_ #-}

ifoldM :: (Monad m, Element a) => (b -> Int -> a -> m b) -> b -> Vector a -> m b
ifoldM = Generic.ifoldM
{-# INLINE ifoldM #-}

foldr1' :: Element a => (a -> a -> a) -> Vector a -> a
foldr1' = Generic.foldr1'

ifoldr' :: Element a => (Int -> a -> b -> b) -> b -> Vector a -> b
ifoldr' = Generic.ifoldr'

foldM'_ :: (Monad m, Element a) => (b -> a -> m b) -> b -> Vector a -> m ()
foldM'_ = Generic.foldM'_

ifoldM' :: (Monad m, Element a) => (b -> Int -> a -> m b) -> b -> Vector a -> m b
ifoldM' = Generic.ifoldM'
{-# INLINE ifoldM' #-}

ifoldM_ :: (Monad m, Element a) => (b -> Int -> a -> m b) -> b -> Vector a -> m ()
ifoldM_ = Generic.ifoldM_

unstablePartition :: Element a => (a -> Bool) -> Vector a -> (Vector a, Vector a)
unstablePartition = Generic.unstablePartition

partitionWith :: (Element a, Element b, Element c) => (a -> Either b c) -> Vector a -> (Vector b, Vector c)
partitionWith = Generic.partitionWith

mapMaybeM :: (Monad m, Element a, Element b) => (a -> m (Maybe b)) -> Vector a -> m (Vector b)
mapMaybeM = Generic.mapMaybeM

imapMaybeM :: (Monad m, Element a, Element b) => (Int -> a -> m (Maybe b)) -> Vector a -> m (Vector b)
imapMaybeM = Generic.imapMaybeM

foldMap' :: (Monoid r, Element a) => (a -> r) -> Vector a -> r
foldMap' = Generic.foldMap'

fold1M :: (Monad m, Element a) => (a -> a -> m a) -> Vector a -> m a
fold1M = Generic.fold1M

fold1M' :: (Monad m, Element a) => (a -> a -> m a) -> Vector a -> m a
fold1M' = Generic.fold1M'

ifoldM'_ :: (Monad m, Element a) => (b -> Int -> a -> m b) -> b -> Vector a -> m ()
ifoldM'_ = Generic.ifoldM'_

fold1M_ :: (Monad m, Element a) => (a -> a -> m a) -> Vector a -> m ()
fold1M_ = Generic.fold1M_

fold1M'_ :: (Monad m, Element a) => (a -> a -> m a) -> Vector a -> m ()
fold1M'_ = Generic.fold1M'_

zipWith :: (Element a, Element b, Element c) => (a -> b -> c) -> Vector a -> Vector b -> Vector c
zipWith = Generic.zipWith
{-# INLINE zipWith #-}

izipWith :: (Element a, Element b, Element c) => (Int -> a -> b -> c) -> Vector a -> Vector b -> Vector c
izipWith = Generic.izipWith
{-# INLINE izipWith #-}

zipWithM :: (Monad m, Element a, Element b, Element c) => (a -> b -> m c) -> Vector a -> Vector b -> m (Vector c)
zipWithM = Generic.zipWithM

zipWithM_ :: (Monad m, Element a, Element b) => (a -> b -> m c) -> Vector a -> Vector b -> m ()
zipWithM_ = Generic.zipWithM_
{-# INLINE zipWithM_ #-}

izipWithM_ :: (Monad m, Element a, Element b) => (Int -> a -> b -> m c) -> Vector a -> Vector b -> m ()
izipWithM_ = Generic.izipWithM_

izipWithM
  :: (Monad m, Element a, Element b, Element c)
  => (Int -> a -> b -> m c) -> Vector a -> Vector b -> m (Vector c)
izipWithM = Generic.izipWithM

zipWith3
  :: (Element a, Element b, Element c, Element d)
  => (a -> b -> c -> d) -> Vector a -> Vector b -> Vector c -> Vector d
zipWith3 = Generic.zipWith3
{-# INLINE zipWith3 #-}

izipWith3
  :: (Element a, Element b, Element c, Element d)
  => (Int -> a -> b -> c -> d) -> Vector a -> Vector b -> Vector c -> Vector d
izipWith3 = Generic.izipWith3
{-# INLINE izipWith3 #-}

zipWith4
  :: (Element a, Element b, Element c, Element d, Element e)
  => (a -> b -> c -> d -> e) -> Vector a -> Vector b -> Vector c -> Vector d -> Vector e
zipWith4 = Generic.zipWith4
{-# INLINE zipWith4 #-}

izipWith4
  :: (Element a, Element b, Element c, Element d, Element e)
  => (Int -> a -> b -> c -> d -> e) -> Vector a -> Vector b -> Vector c -> Vector d -> Vector e
izipWith4 = Generic.izipWith4
{-# INLINE izipWith4 #-}

zipWith5
  :: (Element a, Element b, Element c, Element d, Element e, Element f)
  => (a -> b -> c -> d -> e -> f) -> Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector f
zipWith5 = Generic.zipWith5
{-# INLINE zipWith5 #-}

izipWith5
  :: (Element a, Element b, Element c, Element d, Element e, Element f)
  => (Int -> a -> b -> c -> d -> e -> f) -> Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector f
izipWith5 = Generic.izipWith5
{-# INLINE izipWith5 #-}

zipWith6
  :: (Element a, Element b, Element c, Element d, Element e, Element f, Element g)
  => (a -> b -> c -> d -> e -> f -> g) -> Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector f
  -> Vector g
zipWith6 = Generic.zipWith6
{-# INLINE zipWith6 #-}

izipWith6
  :: (Element a, Element b, Element c, Element d, Element e, Element f, Element g)
  => (Int -> a -> b -> c -> d -> e -> f -> g) -> Vector a -> Vector b -> Vector c -> Vector d -> Vector e -> Vector f
  -> Vector g
izipWith6 = Generic.izipWith6
{-# INLINE izipWith6 #-}

eqBy :: (Element a, Element b) => (a -> b -> Bool) -> Vector a -> Vector b -> Bool
eqBy = Generic.eqBy
{-# INLINE eqBy #-}

cmpBy :: (Element a, Element b) => (a -> b -> Ordering) -> Vector a -> Vector b -> Ordering
cmpBy = Generic.cmpBy
{-# INLINE cmpBy #-}

scanl :: (Element a, Element b) => (b -> a -> b) -> b -> Vector a -> Vector b
scanl = Generic.scanl
{-# INLINE scanl #-}

scanl' :: (Element a, Element b) => (b -> a -> b) -> b -> Vector a -> Vector b
scanl' = Generic.scanl'
{-# INLINE scanl' #-}

scanl1 :: Element a => (a -> a -> a) -> Vector a -> Vector a
scanl1 = Generic.scanl1
{-# INLINE scanl1 #-}

scanl1' :: Element a => (a -> a -> a) -> Vector a -> Vector a
scanl1' = Generic.scanl1'

prescanl :: (Element a, Element b) => (b -> a -> b) -> b -> Vector a -> Vector b
prescanl = Generic.prescanl

prescanl' :: (Element a, Element b) => (b -> a -> b) -> b -> Vector a -> Vector b
prescanl' = Generic.prescanl'

postscanl :: (Element a, Element b) => (b -> a -> b) -> b -> Vector a -> Vector b
postscanl = Generic.postscanl

postscanl' :: (Element a, Element b) => (b -> a -> b) -> b -> Vector a -> Vector b
postscanl' = Generic.postscanl'
{-# INLINE postscanl' #-}

scanr :: (Element a, Element b) => (a -> b -> b) -> b -> Vector a -> Vector b
scanr = Generic.scanr

scanr' :: (Element a, Element b) => (a -> b -> b) -> b -> Vector a -> Vector b
scanr' = Generic.scanr'

scanr1 :: Element a => (a -> a -> a) -> Vector a -> Vector a
scanr1 = Generic.scanr1

scanr1' :: Element a => (a -> a -> a) -> Vector a -> Vector a
scanr1' = Generic.scanr1'

prescanr :: (Element a, Element b) => (a -> b -> b) -> b -> Vector a -> Vector b
prescanr = Generic.prescanr

postscanr :: (Element a, Element b) => (a -> b -> b) -> b -> Vector a -> Vector b
postscanr = Generic.postscanr

iscanl :: (Element a, Element b) => (Int -> b -> a -> b) -> b -> Vector a -> Vector b
iscanl = Generic.iscanl

iscanl' :: (Element a, Element b) => (Int -> b -> a -> b) -> b -> Vector a -> Vector b
iscanl' = Generic.iscanl'
{-# INLINE iscanl' #-}

iscanr :: (Element a, Element b) => (Int -> a -> b -> b) -> b -> Vector a -> Vector b
iscanr = Generic.iscanr

iscanr' :: (Element a, Element b) => (Int -> a -> b -> b) -> b -> Vector a -> Vector b
iscanr' = Generic.iscanr'

prescanr' :: (Element a, Element b) => (a -> b -> b) -> b -> Vector a -> Vector b
prescanr' = Generic.prescanr'

postscanr' :: (Element a, Element b) => (a -> b -> b) -> b -> Vector a -> Vector b
postscanr' = Generic.postscanr'
