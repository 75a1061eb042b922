-- | A store that is never overwritten: each 'put' makes a version, and every version stays readable.
module Control.Gear.Store
  ( Store, Snapshot, Version, newStore, openStore, put, snapshot, snapshotAt, version, get, keys, StoreError (..)
  ) where

import Control.DeepSeq (NFData, force)
import Control.Exception (evaluate, throwIO)
import Control.Gear.Store.Codec
import Control.Gear.Store.Disk
import Control.Gear.Store.Memory
import Control.Gear.Store.Type
import Data.Typeable (Typeable)

-- | Gives a key a value in a new version. On disk, it returns once that is durable.
-- It throws 'NotStorable', and writes nothing, if the value holds a function or a mutable object.
put :: (Typeable a, NFData a) => Store -> String -> a -> IO Version
put store key value = do
  whole <- evaluate (force value)
  encode codecOf whole >>= either (throwIO . NotStorable key) (append store key whole)

-- | The latest version.
snapshot :: Store -> IO Snapshot
snapshot = latestSnapshot

-- | A version, if the store has reached it.
snapshotAt :: Store -> Version -> IO (Maybe Snapshot)
snapshotAt store wanted = do
  now <- latestSnapshot store
  pure $! if wanted < 0 || wanted > version now then Nothing else Just now {snapshotVersion = wanted}

-- | Which version a snapshot shows.
version :: Snapshot -> Version
version = snapshotVersion

-- | A key's value. It throws 'WrongType' or 'ChangedType' if that has another type.
get :: Typeable a => Snapshot -> String -> Maybe a
get = lookUp

-- | The keys that have values, in ascending order.
keys :: Snapshot -> [String]
keys (Snapshot wanted history) = keysAt history wanted
