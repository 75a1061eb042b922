-- The functions of Data.Vector.Generic.Mutable at one kind of vector. The module that includes this names it
-- `MVector`, and the constraint on its elements `Element`.

type IOVector = MVector RealWorld
type STVector s = MVector s

length :: Element a => MVector s a -> Int
length = Generic.length

null :: Element a => MVector s a -> Bool
null = Generic.null

slice :: Element a => Int -> Int -> MVector s a -> MVector s a
slice = Generic.slice

unsafeSlice :: Element a => Int -> Int -> MVector s a -> MVector s a
unsafeSlice = Generic.unsafeSlice

take :: Element a => Int -> MVector s a -> MVector s a
take = Generic.take

drop :: Element a => Int -> MVector s a -> MVector s a
drop = Generic.drop

splitAt :: Element a => Int -> MVector s a -> (MVector s a, MVector s a)
splitAt = Generic.splitAt

init :: Element a => MVector s a -> MVector s a
init = Generic.init

tail :: Element a => MVector s a -> MVector s a
tail = Generic.tail

overlaps :: Element a => MVector s a -> MVector s a -> Bool
overlaps = Generic.overlaps

new :: (PrimMonad m, Element a) => Int -> m (MVector (PrimState m) a)
new = Generic.new

unsafeNew :: (PrimMonad m, Element a) => Int -> m (MVector (PrimState m) a)
unsafeNew = Generic.unsafeNew

replicate :: (PrimMonad m, Element a) => Int -> a -> m (MVector (PrimState m) a)
replicate = Generic.replicate

replicateM :: (PrimMonad m, Element a) => Int -> m a -> m (MVector (PrimState m) a)
replicateM = Generic.replicateM

generate :: (PrimMonad m, Element a) => Int -> (Int -> a) -> m (MVector (PrimState m) a)
generate = Generic.generate
{-# INLINE generate #-}

generateM :: (PrimMonad m, Element a) => Int -> (Int -> m a) -> m (MVector (PrimState m) a)
generateM = Generic.generateM
{-# INLINE generateM #-}

clone :: (PrimMonad m, Element a) => MVector (PrimState m) a -> m (MVector (PrimState m) a)
clone = Generic.clone

grow :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> m (MVector (PrimState m) a)
grow = Generic.grow

unsafeGrow :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> m (MVector (PrimState m) a)
unsafeGrow = Generic.unsafeGrow

clear :: (PrimMonad m, Element a) => MVector (PrimState m) a -> m ()
clear = Generic.clear

read :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> m a
read = Generic.read
{-# INLINE read #-}

write :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> a -> m ()
write = Generic.write
{-# INLINE write #-}

modify :: (PrimMonad m, Element a) => MVector (PrimState m) a -> (a -> a) -> Int -> m ()
modify = Generic.modify
{-# INLINE modify #-}

modifyM :: (PrimMonad m, Element a) => MVector (PrimState m) a -> (a -> m a) -> Int -> m ()
modifyM = Generic.modifyM
{-# INLINE modifyM #-}

swap :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> Int -> m ()
swap = Generic.swap
{-# INLINE swap #-}

exchange :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> a -> m a
exchange = Generic.exchange

unsafeRead :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> m a
unsafeRead = Generic.unsafeRead
{-# INLINE unsafeRead #-}

unsafeWrite :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> a -> m ()
unsafeWrite = Generic.unsafeWrite
{-# INLINE unsafeWrite #-}

unsafeModify :: (PrimMonad m, Element a) => MVector (PrimState m) a -> (a -> a) -> Int -> m ()
unsafeModify = Generic.unsafeModify
{-# INLINE unsafeModify #-}

unsafeSwap :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> Int -> m ()
unsafeSwap = Generic.unsafeSwap
{-# INLINE unsafeSwap #-}

mapM_ :: (PrimMonad m, Element a) => (a -> m b) -> MVector (PrimState m) a -> m ()
mapM_ = Generic.mapM_
{-# INLINE mapM_ #-}

imapM_ :: (PrimMonad m, Element a) => (Int -> a -> m b) -> MVector (PrimState m) a -> m ()
imapM_ = Generic.imapM_
{-# INLINE imapM_ #-}

forM_ :: (PrimMonad m, Element a) => MVector (PrimState m) a -> (a -> m b) -> m ()
forM_ = Generic.forM_
{-# INLINE forM_ #-}

iforM_ :: (PrimMonad m, Element a) => MVector (PrimState m) a -> (Int -> a -> m b) -> m ()
iforM_ = Generic.iforM_
{-# INLINE iforM_ #-}

foldl :: (PrimMonad m, Element a) => (b -> a -> b) -> b -> MVector (PrimState m) a -> m b
foldl = Generic.foldl

foldl' :: (PrimMonad m, Element a) => (b -> a -> b) -> b -> MVector (PrimState m) a -> m b
foldl' = Generic.foldl'
{-# INLINE foldl' #-}

foldr :: (PrimMonad m, Element a) => (a -> b -> b) -> b -> MVector (PrimState m) a -> m b
foldr = Generic.foldr

foldM :: (PrimMonad m, Element a) => (b -> a -> m b) -> b -> MVector (PrimState m) a -> m b
foldM = Generic.foldM
{-# INLINE foldM #-}

set :: (PrimMonad m, Element a) => MVector (PrimState m) a -> a -> m ()
set = Generic.set

copy :: (PrimMonad m, Element a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
copy = Generic.copy

move :: (PrimMonad m, Element a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
move = Generic.move

unsafeCopy :: (PrimMonad m, Element a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
unsafeCopy = Generic.unsafeCopy

unsafeMove :: (PrimMonad m, Element a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
unsafeMove = Generic.unsafeMove

nextPermutation :: (PrimMonad m, Ord a, Element a) => MVector (PrimState m) a -> m Bool
nextPermutation = Generic.nextPermutation

foldr' :: (PrimMonad m, Element a) => (a -> b -> b) -> b -> MVector (PrimState m) a -> m b
foldr' = Generic.foldr'

foldM' :: (PrimMonad m, Element a) => (b -> a -> m b) -> b -> MVector (PrimState m) a -> m b
foldM' = Generic.foldM'

foldrM :: (PrimMonad m, Element a) => (a -> b -> m b) -> b -> MVector (PrimState m) a -> m b
foldrM = Generic.foldrM

ifoldl :: (PrimMonad m, Element a) => (b -> Int -> a -> b) -> b -> MVector (PrimState m) a -> m b
ifoldl = Generic.ifoldl

ifoldl' :: (PrimMonad m, Element a) => (b -> Int -> a -> b) -> b -> MVector (PrimState m) a -> m b
ifoldl' = Generic.ifoldl'

ifoldr :: (PrimMonad m, Element a) => (Int -> a -> b -> b) -> b -> MVector (PrimState m) a -> m b
ifoldr = Generic.ifoldr

ifoldr' :: (PrimMonad m, Element a) => (Int -> a -> b -> b) -> b -> MVector (PrimState m) a -> m b
ifoldr' = Generic.ifoldr'

ifoldM :: (PrimMonad m, Element a) => (b -> Int -> a -> m b) -> b -> MVector (PrimState m) a -> m b
ifoldM = Generic.ifoldM
{-# INLINE ifoldM #-}

ifoldM' :: (PrimMonad m, Element a) => (b -> Int -> a -> m b) -> b -> MVector (PrimState m) a -> m b
ifoldM' = Generic.ifoldM'
{-# INLINE ifoldM' #-}

ifoldrM :: (PrimMonad m, Element a) => (Int -> a -> b -> m b) -> b -> MVector (PrimState m) a -> m b
ifoldrM = Generic.ifoldrM

unsafeTake :: Element a => Int -> MVector s a -> MVector s a
unsafeTake = Generic.unsafeTake

unsafeDrop :: Element a => Int -> MVector s a -> MVector s a
unsafeDrop = Generic.unsafeDrop

unsafeInit :: Element a => MVector s a -> MVector s a
unsafeInit = Generic.unsafeInit

unsafeTail :: Element a => MVector s a -> MVector s a
unsafeTail = Generic.unsafeTail

unsafeExchange :: (PrimMonad m, Element a) => MVector (PrimState m) a -> Int -> a -> m a
unsafeExchange = Generic.unsafeExchange

unsafeModifyM :: (PrimMonad m, Element a) => MVector (PrimState m) a -> (a -> m a) -> Int -> m ()
unsafeModifyM = Generic.unsafeModifyM

foldrM' :: (PrimMonad m, Element a) => (a -> b -> m b) -> b -> MVector (PrimState m) a -> m b
foldrM' = Generic.foldrM'

ifoldrM' :: (PrimMonad m, Element a) => (Int -> a -> b -> m b) -> b -> MVector (PrimState m) a -> m b
ifoldrM' = Generic.ifoldrM'
