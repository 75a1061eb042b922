-- The two fixed strings were compressed by the C library.
import qualified Codec.Compression.GZip as GZip
import Codec.Compression.Zlib
import qualified Codec.Compression.Zlib.Raw as Raw
import Control.Exception
import qualified Data.ByteString.Lazy as L

main = do
  let packed = L.pack [120,156,75,76,74,78,4,35,0,17,61,3,115]
      gzipped = L.pack [31,139,8,0,0,0,0,0,2,3,203,200,4,0,172,42,147,216,2,0,0,0]
      long = L.replicate 300000 7
  print (decompress packed, GZip.decompress (gzipped <> gzipped))
  print [GZip.decompress (gzipped <> L.pack after) | after <- [[31], replicate 20 0]]
  print [(back (there text) == text) | (there, back) <- [(compress, decompress), (GZip.compress, GZip.decompress), (Raw.compress, Raw.decompress)], text <- [L.empty, long]]
  print (L.length (compress long) < 1000, L.length (compressWith defaultCompressParams {compressLevel = noCompression} long) > 300000)
  mapM_ (\bad -> try (evaluate (L.length (decompress bad))) >>= print . either (Just . (== TruncatedInput)) (const Nothing)) [L.take 7 packed, L.empty, L.init packed <> L.singleton 0, gzipped]
