-- Functions on file paths, at roots, dots and repeated separators.
import System.FilePath

main :: IO ()
main = do
  let paths = ["", ".", "/", "//a", "a", "a/", "./a/./b//", "a/.", "/a/b.tar.gz", "a.d/.rc", "../x.", "/a"]
      table :: Show r => [FilePath -> r] -> IO ()
      table = mapM_ (print . (<$> paths))
  table [splitExtension, splitExtensions, splitFileName, splitDrive]
  table [takeBaseName, takeDirectory, normalise, dropTrailingPathSeparator, (-<.> "o"), (<.> ".o"), (</> "z"), ("z" </>)]
  table [(`replaceBaseName` "n"), (`replaceDirectory` "d"), (`replaceFileName` "f"), makeValid, joinPath . splitPath]
  table [splitPath, splitDirectories, splitSearchPath . (++ "::x")]
  table [hasExtension, isDrive, isRelative, isValid, isExtensionOf "gz", equalFilePath "./a"]
  table [stripExtension "tar.gz"]
  table (map makeRelative paths)
