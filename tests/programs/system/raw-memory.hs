-- Values, strings and stable names pass through raw memory.
import Control.Exception
import Foreign
import Foreign.C
import System.IO

main :: IO ()
main = do
  withArray [1, -2, 3 :: Int16] $ \p -> do
    peekArray 6 (castPtr p :: Ptr Word8) >>= print
    moveArray (advancePtr p 1) p 2
    peekArray 3 p >>= print
  withCStringLen "a\233" $ \(p, n) -> print n >> peekCString p >>= print >> peekCAString p >>= print
  allocaBytesAligned 8 64 (\p -> print (ptrToIntPtr p `mod` 64))
  owned <- new (2.5 :: CDouble) >>= newForeignPtr finalizerFree
  withForeignPtr owned peek >>= print
  finalizeForeignPtr owned
  names <- mapM newStablePtr (words "one two three")
  mapM (deRefStablePtr . castPtrToStablePtr . castStablePtrToPtr) names >>= putStrLn . unwords
  mapM_ freeStablePtr names
  writeFile "data" "bytes\n"
  allocaBytes 16 $ \p -> withFile "data" ReadMode (\h -> hGetBuf h p 16) >>= hPutBuf stdout p
  print (errnoToIOError "open" eNOENT Nothing (Just "x"), nullPtr `plusPtr` 255 :: Ptr (), maxBound :: CInt)
  throwIfNeg_ show (pure (-1 :: CInt)) `catch` \e -> print (e :: IOException)
