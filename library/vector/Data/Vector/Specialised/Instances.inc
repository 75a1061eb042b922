-- The instances that all kinds of vector share. The module that includes this defines `ELEMENT(a)` as the constraint
-- on their elements, and `NAME` as the type's full name.

type instance Generic.Mutable Vector = MVector

instance (ELEMENT(a), Eq a) => Eq (Vector a) where (==) = Generic.eq
instance (ELEMENT(a), Ord a) => Ord (Vector a) where compare = Generic.cmp
instance (ELEMENT(a), Show a) => Show (Vector a) where showsPrec = Generic.showsPrec
instance (ELEMENT(a), Read a) => Read (Vector a) where
  readPrec = Generic.readPrec
  readListPrec = readListPrecDefault
instance ELEMENT(a) => Semigroup (Vector a) where { (<>) = (Generic.++); sconcat = Generic.concatNE }
instance ELEMENT(a) => Monoid (Vector a) where { mempty = Generic.empty; mconcat = Generic.concat }

instance ELEMENT(a) => Exts.IsList (Vector a) where
  type Item (Vector a) = a
  fromList = Generic.fromList
  fromListN = Generic.fromListN
  toList = Generic.toList

instance (ELEMENT(a), Data a) => Data (Vector a) where
  gfoldl = Generic.gfoldl
  gunfold = Generic.gunfold
  toConstr _ = Generic.mkVecConstr NAME
  dataTypeOf _ = Generic.mkVecType NAME
  dataCast1 = Generic.dataCast
