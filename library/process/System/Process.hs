-- | Running other programs.
module System.Process
  ( createProcess, createProcess_, withCreateProcess, cleanupProcess, shell, proc
  , CreateProcess (..), CmdSpec (..), StdStream (..), ProcessHandle
  , callProcess, callCommand, spawnProcess, spawnCommand, system, rawSystem
  , readProcess, readCreateProcess, readProcessWithExitCode, readCreateProcessWithExitCode
  , runCommand, runProcess, runInteractiveCommand, runInteractiveProcess
  , waitForProcess, getProcessExitCode, terminateProcess, createPipe, showCommandForUser
  , Pid, getPid, getCurrentPid, interruptProcessGroupOf, createPipeFd
  ) where

import Control.Concurrent
import Control.Exception
import Control.Monad
import Data.Char
import Data.Either
import Data.Foldable
import Data.Maybe
import Data.String
import Foreign.C (CInt, throwErrnoIfMinus1_)
import GHC.Bytes
import GHC.IO.Buffer (Readiness (..), awaitDescriptor)
import GHC.IO.Exception
import GHC.IO.Handle.FD
import GHC.IO.Handle.Input (bufferedCount, takeSome)
import GHC.IO.Handle.Internals (canWrite, withOpenHandle, withReadableHandle)
import GHC.IO.Handle.Types (handleDescriptor)
import GHC.IO.NativeString
import GHC.Ptr
import System.IO
import System.IO.Error
import System.Posix.Types (CPid, GroupID, UserID)

-- | A line for the shell, or a program and its arguments.
data CmdSpec = ShellCommand String | RawCommand FilePath [String]
  deriving (Eq, Show)

instance IsString CmdSpec where
  fromString = ShellCommand

-- | Where one of a child's standard streams leads. 'NoStream' leads to the null device.
data StdStream = Inherit | UseHandle Handle | CreatePipe | NoStream
  deriving (Eq, Show)

-- | How to start a process. No descriptor but the three streams is ever inherited, whatever 'close_fds' says.
-- 'delegate_ctlc' and the fields for Windows do nothing.
data CreateProcess = CreateProcess
  { cmdspec :: CmdSpec
  , cwd :: Maybe FilePath
  , env :: Maybe [(String, String)]
  , std_in, std_out, std_err :: StdStream
  , close_fds, create_group, delegate_ctlc, detach_console, create_new_console, new_session :: Bool
  , child_group :: Maybe GroupID
  , child_user :: Maybe UserID
  , use_process_jobs :: Bool
  }
  deriving (Eq, Show)

-- | A child's number, and how it ended once that is known.
data ProcessHandle = ProcessHandle Int (MVar (Maybe ExitCode))

-- | Pipes to the streams that asked for one, and the process.
type Started = (Maybe Handle, Maybe Handle, Maybe Handle, ProcessHandle)

-- | A line for the shell, with everything inherited.
shell :: String -> CreateProcess
shell line =
  CreateProcess (ShellCommand line) Nothing Nothing Inherit Inherit Inherit False False False False False False Nothing Nothing False

-- | A program and its arguments, with everything inherited.
proc :: FilePath -> [String] -> CreateProcess
proc program arguments = (shell "") {cmdspec = RawCommand program arguments}

-- | Starts a process, and closes the handles that it was given, unless they are standard ones.
createProcess :: CreateProcess -> IO Started
createProcess request = createProcess_ "createProcess" request <* sequence_
  [hClose given | UseHandle given <- streamsOf request, given `notElem` [stdin, stdout, stderr]]

streamsOf :: CreateProcess -> [StdStream]
streamsOf request = [std_in request, std_out request, std_err request]

-- | Starts a process, and names the operation in a failure.
createProcess_ :: String -> CreateProcess -> IO Started
createProcess_ operation request = mask_ $ do
  (input, toChild) <- connect ReadMode (std_in request)
  (output, fromChild) <- connect WriteMode (std_out request)
  (errors, complaints) <- connect WriteMode (std_err request)
  let childEnds = [end | (Just end, stream) <- zip [input, output, errors] (streamsOf request), stream /= UseHandle end]
      start = withWords (program : arguments) $ \command count ->
        withWords [name ++ '=' : value | (name, value) <- fold (env request)] $ \variables variableCount ->
          maybe ($ nullPtr) withNativeString (cwd request) $ \folder -> do
            settings <- newPinnedBytes 72
            zipWithM_ (writeInt settings) [0 ..] $
              [count, if isJust (env request) then variableCount else -1] ++ map descriptorOf [input, output, errors]
                ++ map fromEnum [create_group request, new_session request]
                ++ [maybe (-1) fromIntegral (child_group request), maybe (-1) fromIntegral (child_user request)]
            checked (withPinned settings (spawn command variables folder))
  number <- withPath (operation ++ ": posix_spawnp") program start
    `onException` mapM_ hClose (catMaybes [toChild, fromChild, complaints])
    `finally` mapM_ hClose childEnds
  (toChild,fromChild,complaints,) . ProcessHandle number <$> newMVar Nothing
  where
    (program, arguments) = case cmdspec request of
      ShellCommand line -> ("/bin/sh", ["-c", line])
      RawCommand name others -> (name, others)

-- | Lends strings that each end in a zero, and their count.
withWords :: [String] -> (Ptr () -> Int -> IO a) -> IO a
withWords strings action =
  withNativeString (concatMap ((++ "\0") . takeWhile (/= '\0')) strings) (`action` length strings)

-- | The child's end of a stream that it uses in that mode, and ours.
connect :: IOMode -> StdStream -> IO (Maybe Handle, Maybe Handle)
connect mode stream = case stream of
  Inherit -> pure (Nothing, Nothing)
  UseHandle given ->
    (Just given, Nothing) <$ if canWrite given then hFlush given else withOpenHandle "createProcess" given (pure ())
  NoStream -> (,Nothing) . Just <$> openFile "/dev/null" mode
  CreatePipe -> do
    (reader, writer) <- createPipe
    pure (if mode == ReadMode then (Just reader, Just writer) else (Just writer, Just reader))

-- | The reading and the writing end of a new pipe.
createPipe :: IO (Handle, Handle)
createPipe = createPipeFd >>= \(reader, writer) -> (,) <$> end ReadMode reader <*> end WriteMode writer
  where
    end mode descriptor = descriptorToHandle ("fd:" ++ show descriptor) mode (fromIntegral descriptor)

-- | 'createPipe' for descriptors.
createPipeFd :: IO (CInt, CInt)
createPipeFd = do
  ends <- newPinnedBytes 16
  _ <- modifyIOError (`ioeSetLocation` "createPipe") (checked (withPinned ends makePipe))
  (,) <$> (fromIntegral <$> readInt ends 0) <*> (fromIntegral <$> readInt ends 1)

-- | Runs an action with a process, which is ended afterwards if it still runs.
withCreateProcess :: CreateProcess -> (Maybe Handle -> Maybe Handle -> Maybe Handle -> ProcessHandle -> IO a) -> IO a
withCreateProcess request action =
  bracket (createProcess request) cleanupProcess (\(a, b, c, process) -> action a b c process)

-- | Ends a process and closes its pipes.
cleanupProcess :: Started -> IO ()
cleanupProcess (input, output, errors, process) = do
  terminateProcess process
  for_ input (ignoringBrokenPipe . hClose)
  mapM_ hClose (catMaybes [output, errors])
  void (forkIO (void (waitForProcess process)))

ignoringBrokenPipe :: IO () -> IO ()
ignoringBrokenPipe action = action `catchIOError` \e -> unless (isResourceVanishedError e) (ioError e)

-- | Waits for a process to end.
waitForProcess :: ProcessHandle -> IO ExitCode
waitForProcess process@(ProcessHandle number _) =
  getProcessExitCode process >>= maybe (bracket (watchExit number) closeDescriptor await >> waitForProcess process) pure
  where
    -- There is no descriptor if another thread has collected the process, or if none is free.
    await descriptor = if descriptor < 0 then threadDelay 1000 else void (awaitDescriptor Readable descriptor (-1))

-- | How a process ended, if it has. A signal gives its negated number.
getProcessExitCode :: ProcessHandle -> IO (Maybe ExitCode)
getProcessExitCode (ProcessHandle number ending) = modifyMVar ending $ \known -> do
  code <- maybe ask (pure . Just) known
  pure (code, code)
  where
    ask = do
      status <- newPinnedBytes 8
      ended <- checked (withPinned status (collectExit number))
      code <- readInt status 0
      pure ((if code == 0 then ExitSuccess else ExitFailure code) <$ guard (ended > 0))

-- | Asks a process to end. The lock keeps its number from passing to another meanwhile.
terminateProcess :: ProcessHandle -> IO ()
terminateProcess (ProcessHandle number ending) = withMVar ending (\known -> when (isNothing known) (terminate number))

-- | The number of a process.
type Pid = CPid

-- | A child's number, until its end has been collected.
getPid :: ProcessHandle -> IO (Maybe Pid)
getPid (ProcessHandle number ending) = maybe (Just (fromIntegral number)) (const Nothing) <$> readMVar ending

-- | Sends the signal of Ctrl-C to the group of a child that still runs.
interruptProcessGroupOf :: ProcessHandle -> IO ()
interruptProcessGroupOf (ProcessHandle number ending) = withMVar ending $ \known -> when (isNothing known) $ do
  group <- groupOf (fromIntegral number)
  when (group > 0) (throwErrnoIfMinus1_ "signalProcessGroup" (signalGroup group 2))

run :: String -> CreateProcess -> IO ProcessHandle
run operation request = (\(_, _, _, process) -> process) <$> createProcess_ operation request

-- | Starts a program.
spawnProcess :: FilePath -> [String] -> IO ProcessHandle
spawnProcess program = run "spawnProcess" . proc program

-- | Starts a line for the shell.
spawnCommand, runCommand :: String -> IO ProcessHandle
spawnCommand = run "spawnCommand" . shell
runCommand = run "runCommand" . shell

-- | Runs a line for the shell to its end.
system :: String -> IO ExitCode
system "" = ioError (IOError Nothing InvalidArgument "system" "null command" Nothing Nothing)
system line = run "system" (shell line) >>= waitForProcess

-- | Runs a program to its end.
rawSystem :: String -> [String] -> IO ExitCode
rawSystem program = run "rawSystem" . proc program >=> waitForProcess

requireSuccess :: String -> CmdSpec -> ExitCode -> IO ()
requireSuccess _ _ ExitSuccess = pure ()
requireSuccess operation command (ExitFailure code) =
  ioError (mkIOError OtherError (operation ++ ": " ++ described ++ " (exit " ++ show code ++ ")") Nothing Nothing)
  where
    described = case command of
      ShellCommand line -> line
      RawCommand program arguments -> unwords (program : map show arguments)

-- | Runs a program, and fails if it does.
callProcess :: FilePath -> [String] -> IO ()
callProcess program = callAs "callProcess" . proc program

-- | Runs a line for the shell, and fails if it does.
callCommand :: String -> IO ()
callCommand = callAs "callCommand" . shell

callAs :: String -> CreateProcess -> IO ()
callAs operation request = run operation request >>= waitForProcess >>= requireSuccess operation (cmdspec request)

-- | What a program prints for an input. Fails if the program does.
readProcess :: FilePath -> [String] -> String -> IO String
readProcess program = readCreateProcess . proc program

-- | 'readProcess' for any process.
readCreateProcess :: CreateProcess -> String -> IO String
readCreateProcess request input = do
  (code, output, _) <- converse "readCreateProcess" request input
  output <$ requireSuccess "readCreateProcess" (cmdspec request) code

-- | How a program ends for an input, and what it prints on both streams.
readProcessWithExitCode :: FilePath -> [String] -> String -> IO (ExitCode, String, String)
readProcessWithExitCode program = readCreateProcessWithExitCode . proc program

-- | 'readProcessWithExitCode' for any process.
readCreateProcessWithExitCode :: CreateProcess -> String -> IO (ExitCode, String, String)
readCreateProcessWithExitCode request = converse "readCreateProcessWithExitCode" request {std_err = CreatePipe}

-- | Serves whichever pipe is ready, so that no full one can stop the child while it is given its input.
converse :: String -> CreateProcess -> String -> IO (ExitCode, String, String)
converse operation request input = bracket start cleanupProcess $ \(toChild, fromChild, complaints, process) -> do
  (output, errors) <- go toChild input (Collector fromChild []) (Collector complaints [])
  (,output,errors) <$> waitForProcess process
  where
    start = createProcess_ operation request {std_in = CreatePipe, std_out = CreatePipe}
    go Nothing _ (Collector Nothing output) (Collector Nothing errors) =
      pure (concat (reverse output), concat (reverse errors))
    go toChild rest output@(Collector fromChild _) errors@(Collector complaints _) = do
      ready <- checked (awaitPipes (descriptorOf toChild) (descriptorOf fromChild) (descriptorOf complaints))
      case ready of
        0 -> feed toChild rest >>= \(pipe, later) -> go pipe later output errors
        1 -> collect output >>= \more -> go toChild rest more errors
        _ -> collect errors >>= go toChild rest output

-- | Writes no more than a ready pipe is sure to take, and closes it when the input ends or the child has had enough.
feed :: Maybe Handle -> String -> IO (Maybe Handle, String)
feed Nothing _ = pure (Nothing, "")
feed (Just pipe) input = do
  let (part, rest) = splitAt 1024 input
  outcome <- tryJust (guard . isResourceVanishedError) (hPutStr pipe part >> hFlush pipe)
  if null rest || isLeft outcome then (Nothing, "") <$ hClose pipe else pure (Just pipe, rest)

-- | A pipe that has not ended, and the parts read from it, latest first.
data Collector = Collector (Maybe Handle) [String]

-- | Reads what a ready pipe holds, up to the end of the handle's buffer.
collect :: Collector -> IO Collector
collect done@(Collector Nothing _) = pure done
collect (Collector (Just pipe) parts) = do
  (part, left) <- withReadableHandle "hGetContents" pipe ((,) <$> takeSome pipe <*> bufferedCount pipe)
  let collector = Collector (pipe <$ guard (not (null part))) (part : parts)
  if left > 0 then collect collector else pure collector

descriptorOf :: Maybe Handle -> Int
descriptorOf = maybe (-1) handleDescriptor

-- | Starts a program with a folder, an environment and three handles, each inherited unless it is given.
runProcess ::
  FilePath -> [String] -> Maybe FilePath -> Maybe [(String, String)] -> Maybe Handle -> Maybe Handle -> Maybe Handle ->
  IO ProcessHandle
runProcess program arguments folder variables input output errors = (\(_, _, _, process) -> process) <$> createProcess
  (proc program arguments) {cwd = folder, env = variables, std_in = stream input, std_out = stream output, std_err = stream errors}
  where
    stream = maybe Inherit UseHandle

-- | Starts a line for the shell with pipes to its three streams.
runInteractiveCommand :: String -> IO (Handle, Handle, Handle, ProcessHandle)
runInteractiveCommand line = runInteractiveProcess "/bin/sh" ["-c", line] Nothing Nothing

-- | Starts a program with pipes to its three streams.
runInteractiveProcess ::
  FilePath -> [String] -> Maybe FilePath -> Maybe [(String, String)] -> IO (Handle, Handle, Handle, ProcessHandle)
runInteractiveProcess program arguments folder variables = do
  (Just input, Just output, Just errors, process) <- createProcess_ "runInteractiveProcess"
    (proc program arguments) {cwd = folder, env = variables, std_in = CreatePipe, std_out = CreatePipe, std_err = CreatePipe}
  pure (input, output, errors, process)

-- | A program and its arguments as a line for the shell.
showCommandForUser :: FilePath -> [String] -> String
showCommandForUser program = unwords . map quoted . (program :)
  where
    quoted word
      | not (null word) && all (\c -> isAlphaNum c || c `elem` "-_/@.") word = word
      | otherwise = '\'' : concatMap (\c -> if c == '\'' then "'\\''" else [c]) word ++ "'"

foreign import ccall safe "idler_spawn" spawn :: Ptr () -> Ptr () -> Ptr () -> Ptr () -> IO Int
foreign import ccall unsafe "idler_make_pipe" makePipe :: Ptr () -> IO Int
foreign import ccall safe "idler_await_pipes" awaitPipes :: Int -> Int -> Int -> IO Int
foreign import ccall unsafe "idler_watch_exit" watchExit :: Int -> IO Int
foreign import ccall unsafe "idler_close" closeDescriptor :: Int -> IO Int
foreign import ccall unsafe "idler_collect_exit" collectExit :: Int -> Ptr () -> IO Int
foreign import ccall unsafe "idler_terminate" terminate :: Int -> IO ()
foreign import ccall unsafe "getpgid" groupOf :: Pid -> IO Pid
foreign import ccall unsafe "killpg" signalGroup :: Pid -> CInt -> IO CInt

-- | The number of this process.
foreign import ccall unsafe "getpid" getCurrentPid :: IO Pid
