{-# LANGUAGE MagicHash #-}

-- | Stores in a file, which the host keeps.
module Control.Gear.Store.Disk (openStore) where

import Control.Concurrent.MVar
import Control.Exception
import Control.Gear.Store.Codec
import Control.Gear.Store.Schema
import Control.Gear.Store.Type
import Control.Gear.Store.Wire
import Control.Monad
import Data.ByteString (ByteString, packCStringLen)
import Data.ByteString.Unsafe (unsafeUseAsCStringLen)
import Data.IORef
import Data.Map.Strict (Map)
import qualified Data.Map.Strict as Map
import Data.Typeable
import Foreign
import Foreign.C.Types (CChar)
import GHC.Base (touch#)
import GHC.IO (primitive_)
import GHC.IO.Exception
import GHC.IO.NativeString (withNativeString)
import GHC.IORef (identity)
import GHC.Weak (mkWeakUntilExit)
import System.IO.Error (isFullError)
import System.IO.Unsafe (unsafePerformIO)

data File = File
  { filePath :: FilePath
  , fileIdentity :: !Int -- ^ With a version, it stands for the contents in the fingerprint of a snapshot.
  , fileHandle :: !(IORef Int) -- ^ The file is closed when this dies.
  , schemas :: !(IORef (Map TypeRep ByteString))
  }

-- | A put that waits for its turn: the key, the schema, the value, and where to say how it went.
data Request = Request ![ByteString] !(MVar (Either IOException Version))

-- | Opens a store, or makes it if the file is missing or empty. It throws an 'IOException' and leaves the file as it
-- was if that is no store, has a newer format, is damaged, or is open in another process.
openStore :: FilePath -> IO Store
openStore path = mask_ $ do
  when ('\0' `elem` path)
    (ioError (IOError Nothing InvalidArgument "openStore" "a path cannot hold a zero" Nothing (Just path)))
  (number, _) <- withNativeString path (receive "openStore" path . hostOpen)
  fileHandle <- newIORef number
  _ <- case identity fileHandle of !key -> mkWeakUntilExit key () (hostClose number >>= free)
  (fileIdentity, _) <- receive "openStore" path (hostIdentity number)
  file <- File path fileIdentity fileHandle <$> newIORef Map.empty
  (waiting, writer) <- (,) <$> newIORef [] <*> newMVar ()
  let latest = (\(reached, _) -> Snapshot reached (History (find file) (listKeys file)))
        <$> call "snapshot" file hostLatest
  pure (Store (add file waiting writer) latest)

-- | Puts that come while another waits for the disk go out together.
add :: Typeable a => File -> IORef [Request] -> MVar () -> String -> a -> ByteString -> IO Version
add file waiting writer key value bytes = do
  !name <- evaluate (toUtf8 key)
  schema <- schemaFor file (typeOf value)
  answer <- newEmptyMVar
  uninterruptibleMask_ $ do
    atomicModifyIORef' waiting (\others -> (Request [name, schema, bytes] answer : others, ()))
    withMVar writer $ \() ->
      isEmptyMVar answer >>= (`when` (atomicModifyIORef' waiting ([],) >>= commit file . reverse))
  takeMVar answer >>= either throwIO pure

commit :: File -> [Request] -> IO ()
commit file requests = do
  batch <- written $ \out -> do
    writeCount out (length requests)
    forM_ requests (\(Request parts _) -> mapM_ (writeBytes out) parts)
  outcome <- try (unsafeUseAsCStringLen batch (\(start, count) -> call "put" file (\it -> hostAppend it start count)))
  case outcome of
    -- One value that is too large must not fail the others.
    Left failure | isFullError failure, _ : _ : _ <- requests -> mapM_ (commit file . pure) requests
    _ -> forM_ (zip [1 - length requests ..] requests) $ \(offset, Request _ answer) ->
      putMVar answer ((+ offset) . fst <$> outcome)

schemaFor :: File -> TypeRep -> IO ByteString
schemaFor file rep = readIORef (schemas file) >>= maybe make pure . Map.lookup rep
  where
    make = schemaOf rep >>= \schema -> schema <$ modifyIORef' (schemas file) (Map.insert rep schema)

find :: forall a. Typeable a => File -> Version -> String -> Maybe a
find file wanted key = unsafePerformIO $ do
  schema <- schemaFor file rep
  request <- written (\out -> writeBytes out (toUtf8 key) >> writeBytes out schema)
  (found, bytes) <-
    unsafeUseAsCStringLen request (\(start, count) -> call "get" file (\it -> hostFind it wanted start count))
  case found of
    0 -> pure Nothing
    1 -> Just <$> decode codecOf bytes
    2 -> throwIO (WrongType key (fromUtf8 bytes) rep)
    _ -> throwIO (ChangedType key rep)
  where
    rep = typeRep (Proxy @a)

listKeys :: File -> Version -> [String]
listKeys file wanted = unsafePerformIO $ do
  (count, bytes) <- call "keys" file (`hostKeys` wanted)
  input <- newInput bytes
  readMany count (fromUtf8 <$> readBytes input)

-- | What the host gives: a number, a count and that many bytes.
type Reply = Ptr Int

call :: String -> File -> (Int -> IO Reply) -> IO (Int, ByteString)
call operation File {filePath, fileHandle} request =
  (readIORef fileHandle >>= receive operation filePath . request) <* primitive_ (touch# fileHandle)

receive :: String -> FilePath -> IO Reply -> IO (Int, ByteString)
receive operation path request = bracket request free $ \reply -> do
  when (reply == nullPtr) (throwIO HeapOverflow)
  (number, count) <- (,) <$> peek reply <*> peekElemOff reply 1
  bytes <- packCStringLen (castPtr (advancePtr reply 2), count)
  when (number < 0) $ do
    failure <- systemError (negate number)
    ioError failure {ioe_location = operation, ioe_description = fromUtf8 bytes, ioe_filename = Just path}
  pure (number, bytes)

foreign import ccall safe "idler_store_open" hostOpen :: Ptr CChar -> IO Reply
foreign import ccall safe "idler_store_close" hostClose :: Int -> IO Reply
foreign import ccall safe "idler_store_append" hostAppend :: Int -> Ptr CChar -> Int -> IO Reply
foreign import ccall safe "idler_store_keys" hostKeys :: Int -> Version -> IO Reply
foreign import ccall unsafe "idler_store_identity" hostIdentity :: Int -> IO Reply
foreign import ccall unsafe "idler_store_latest" hostLatest :: Int -> IO Reply
foreign import ccall unsafe "idler_store_find" hostFind :: Int -> Version -> Ptr CChar -> Int -> IO Reply
