{-# LANGUAGE MagicHash, NoImplicitPrelude #-}

-- | The exceptions of input, output and the runtime.
module GHC.IO.Exception
  ( IOException (..), IOError, IOErrorType (..), ioError, ioException, userError, mplusIO
  , failWith, systemError, checked, ExitCode (..)
  , BlockedIndefinitelyOnMVar (..), BlockedIndefinitelyOnSTM (..), Deadlock (..), NonTermination (..)
  , AllocationLimitExceeded (..), FixIOException (..), AssertionFailed (..), assert, ArrayException (..)
  , SomeAsyncException (..), AsyncException (..), asyncExceptionToException, asyncExceptionFromException
  ) where

import Data.Typeable.Internal
import Foreign.C.Types
import GHC.Base hiding (failIO)
import GHC.Enum
import GHC.Exception
import GHC.IO
import GHC.IO.Handle.Types
import GHC.IO.NativeString
import GHC.Num
import GHC.Ptr
import GHC.Read
import GHC.Real (fromIntegral)
import GHC.Show
import GHC.Stack.Types

-- | A failure of input or output.
data IOException = IOError
  { ioe_handle :: Maybe Handle
  , ioe_type :: IOErrorType
  , ioe_location :: String
  , ioe_description :: String
  , ioe_errno :: Maybe CInt
  , ioe_filename :: Maybe FilePath
  }
  deriving (Eq)

-- | The Report's name for 'IOException'.
type IOError = IOException

instance Show IOException where
  showsPrec _ (IOError handle kind location description _ file) rest =
    subject (labelled location (shows kind (remark description)))
    where
      subject = case (file, handle) of
        (Just name, _) -> labelled name
        (_, Just known) -> labelled (show known)
        _ -> id
      labelled [] after = after
      labelled text after = showString text (':' : ' ' : after)
      remark [] = rest
      remark text = ' ' : '(' : showString text (')' : rest)

instance Exception IOException

-- | The kinds of failure. @idler_error_kind@ gives the constructor's number.
data IOErrorType
  = AlreadyExists | NoSuchThing | ResourceBusy | ResourceExhausted | EOF | IllegalOperation | PermissionDenied
  | UserError | UnsatisfiedConstraints | SystemError | ProtocolError | OtherError | InvalidArgument
  | InappropriateType | HardwareFault | UnsupportedOperation | TimeExpired | ResourceVanished | Interrupted
  deriving (Eq, Ord, Enum)

instance Show IOErrorType where
  showsPrec _ kind = showString (describe kind)

describe :: IOErrorType -> String
describe kind = case kind of
  AlreadyExists -> "already exists"
  NoSuchThing -> "does not exist"
  ResourceBusy -> "resource busy"
  ResourceExhausted -> "resource exhausted"
  EOF -> "end of file"
  IllegalOperation -> "illegal operation"
  PermissionDenied -> "permission denied"
  UserError -> "user error"
  UnsatisfiedConstraints -> "unsatisfied constraints"
  SystemError -> "system error"
  ProtocolError -> "protocol error"
  OtherError -> "failed"
  InvalidArgument -> "invalid argument"
  InappropriateType -> "inappropriate type"
  HardwareFault -> "hardware fault"
  UnsupportedOperation -> "unsupported operation"
  TimeExpired -> "timeout"
  ResourceVanished -> "resource vanished"
  Interrupted -> "interrupted"
{-# NOINLINE describe #-}

-- | Throws a failure of input or output.
ioError, ioException :: IOError -> IO a
ioError = throwIO
ioException = throwIO

-- | A failure with the program's own message.
userError :: String -> IOError
userError message = IOError Nothing UserError "" message Nothing Nothing

-- | 'fail' in 'IO'.
failIO :: String -> IO a
failIO message = ioError (userError message)
{-# NOINLINE failIO #-}

-- | Runs the second action if the first fails.
mplusIO :: IO a -> IO a -> IO a
mplusIO first second = first `catch` \IOError {} -> second

-- | Throws a failure of that kind and description; a caller adds the place.
failWith :: IOErrorType -> String -> IO a
failWith kind description = ioError (IOError Nothing kind "" description Nothing Nothing)
{-# NOINLINE failWith #-}

-- | The failure that a value of @errno@ stands for.
systemError :: Int -> IO IOError
systemError errno = do
  description <- errorText errno >>= peekNativeString
  pure (IOError Nothing (kindNumbered (errorKind errno)) "" description (Just (fromIntegral errno)) Nothing)
  where
    kindNumbered :: Int -> IOErrorType
    kindNumbered (I# number) = tagToEnum# number
{-# NOINLINE systemError #-}

-- | Runs one of idler's system calls, which give a negated @errno@ when they fail.
checked :: IO Int -> IO Int
checked call = call >>= \result -> if result < 0 then systemError (negate result) >>= ioError else pure result
{-# INLINE checked #-}

foreign import ccall unsafe "idler_error_kind" errorKind :: Int -> Int
foreign import ccall unsafe "idler_error_text" errorText :: Int -> IO (Ptr ())

-- | How a program ends.
data ExitCode = ExitSuccess | ExitFailure Int
  deriving (Eq, Ord, Read, Show)

instance Exception ExitCode

-- | The thread waits on an 'GHC.MVar.MVar' that no other can reach.
data BlockedIndefinitelyOnMVar = BlockedIndefinitelyOnMVar

-- | The thread waits in a transaction that no other can wake.
data BlockedIndefinitelyOnSTM = BlockedIndefinitelyOnSTM

-- | No thread can run.
data Deadlock = Deadlock

-- | A value depends on itself.
data NonTermination = NonTermination

-- | The thread has allocated more than it may.
data AllocationLimitExceeded = AllocationLimitExceeded

-- | The action of 'System.IO.fixIO' evaluated its own result.
data FixIOException = FixIOException

-- | Thrown by 'assert'.
newtype AssertionFailed = AssertionFailed String

instance Show BlockedIndefinitelyOnMVar where show _ = "thread blocked indefinitely in an MVar operation"
instance Show BlockedIndefinitelyOnSTM where show _ = "thread blocked indefinitely in an STM transaction"
instance Show Deadlock where show _ = "<<deadlock>>"
instance Show NonTermination where show _ = "<<loop>>"
instance Show AllocationLimitExceeded where show _ = "allocation limit exceeded"
instance Show FixIOException where show _ = "cyclic evaluation in fixIO"
instance Show AssertionFailed where show (AssertionFailed message) = message

instance Exception BlockedIndefinitelyOnMVar
instance Exception BlockedIndefinitelyOnSTM
instance Exception Deadlock
instance Exception NonTermination
instance Exception FixIOException
instance Exception AssertionFailed

instance Exception AllocationLimitExceeded where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

-- | The second argument, if the condition holds.
assert :: HasCallStack => Bool -> a -> a
assert True x = x
assert False _ = throw (AssertionFailed ("Assertion failed\n" ++ prettyCallStack callStack))

-- | A misuse of an array.
data ArrayException = IndexOutOfBounds String | UndefinedElement String
  deriving (Eq, Ord)

instance Show ArrayException where
  show e = case e of
    IndexOutOfBounds detail -> "array index out of range" ++ after detail
    UndefinedElement detail -> "undefined array element" ++ after detail
    where
      after [] = ""
      after detail = ": " ++ detail

instance Exception ArrayException

-- | The root of the exceptions that come from outside a thread.
data SomeAsyncException = forall e. Exception e => SomeAsyncException e

instance Show SomeAsyncException where
  showsPrec precedence (SomeAsyncException e) = showsPrec precedence e

instance Exception SomeAsyncException

-- | 'toException' for an asynchronous exception.
asyncExceptionToException :: Exception e => e -> SomeException
asyncExceptionToException = toException . SomeAsyncException

-- | 'fromException' for an asynchronous exception.
asyncExceptionFromException :: Exception e => SomeException -> Maybe e
asyncExceptionFromException some = fromException some >>= \(SomeAsyncException e) -> cast e
{-# NOINLINE asyncExceptionFromException #-}

-- | The runtime's own asynchronous exceptions.
data AsyncException = StackOverflow | HeapOverflow | ThreadKilled | UserInterrupt
  deriving (Eq, Ord)

instance Show AsyncException where
  show StackOverflow = "stack overflow"
  show HeapOverflow = "heap overflow"
  show ThreadKilled = "thread killed"
  show UserInterrupt = "user interrupt"

instance Exception AsyncException where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException
