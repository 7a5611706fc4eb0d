// Tells a library that this machine lacks, which is our failure, from a file that a student did not hand in.
import { MissingFile, MissingLibrary } from "../model/errors.js";
import { words } from "./syntax.js";

const oneOf = (list: string, after: string): RegExp => new RegExp(`^(${words(list).join("|")})(${after}|$)`);

const python = oneOf(
  `aiohttp altair anyio appdirs arcade arrow art astropy attr attrs babel bcrypt Bio bitarray black blessed bokeh boto3 bs4
  cachetools cairo cffi chardet check50 click colorama colored coverage cowsay Crypto cryptography cs50 cupy customtkinter
  cv2 cvxpy Cython dash dask dateutil ddt deap discord django docopt docx dotenv easygui emoji ezgraphics faker fastapi
  flake8 flask\\w* folium fpdf freezegun fuzzywuzzy gensim geopandas geopy gmpy2 google gradescope_utils gradio graphviz gym
  gymnasium h5py html5lib httpx humanize hypothesis icecream igraph imageio inflect inquirer IPython ipywidgets jax jinja2
  joblib jsonschema keras keyboard kivy lark librosa lightgbm loguru lxml markdown matplotlib mock more_itertools mpmath
  mypy mysql natsort networkx nltk nose2? num2words numba numpy openai OpenGL openpyxl orjson packaging pandas
  parameterized pexpect pgzrun PIL pint plotly ply polars praw prettytable prompt_toolkit psutil psycopg2? pulp pyarrow
  pyautogui pycodestyle pydantic pydub pyfiglet pygame pyglet pygments pyinputplus pylab pylint pymongo pymysql pynput
  pyparsing PyPDF2 pypdf pyperclip PyQt\\d pyrsistent PySide\\d PySimpleGUI pytest\\w* python_ta pyttsx3 pytz qrcode questionary
  rapidfuzz readchar redis regex reportlab requests rich scipy scrapy seaborn selenium serial setuptools shapely simpy six
  skimage sklearn sortedcontainers spacy sqlalchemy statsmodels stdarray stddraw stdio streamlit sympy tabulate tensorflow
  termcolor testfixtures textblob texttable textual timeout_decorator toml tomli toolz torch torchvision tqdm transformers
  tweepy typer typing_extensions ujson unidecode urllib3 validators vpython websockets win32\\w+ wordcloud wx xarray xgboost
  xlrd xlsxwriter yaml yfinance z3
  _\\w+ aifc asynchat asyncore audioop cgi cgitb chunk crypt curses dbm distutils fcntl grp idlelib imghdr imp lib2to3 msilib
  msvcrt nntplib pipes pkg_resources pty pwd readline resource smtpd sndhdr sqlite3 ssl telnetlib termios tkinter tty turtle
  uu winreg winsound xdrlib`,
  "\\.",
);

const java = oneOf(
  "org com edu net io javafx javax jakarta android androidx lombok junit processing acm objectdraw greenfoot kotlin scala sun jdk picocli okhttp3 tester javalib stdlib algs4",
  "\\.",
);

const native = oneOf(
  `alloc allegro\\d? armadillo boost cairo catch2? cblas check cJSON cmocka conio criterion cs50 cuda\\w* CUnit curl curses
  cxxopts dir direct doctest dos Eigen eigen3 ext ffi fftw3 fmt GL GLFW glib glm GLUT gmock gmp(xx)? graphics gsl gtest gtk
  intrin io jansson json lapacke linux mach mem mpfr mpi mysql ncurses nlohmann omp opencv2? OpenGL openssl pcre2? png
  Python Q[A-Z]\\w+ Qt\\w* raylib readline SDL\\w* SFML sodium spdlog sqlite3 sys tbb unity uuid uv vld winsock2? X11 yaml zlib`,
  "[./]",
);

/** Node tells a package by how it is imported, so these are only the ones that are spelt much as its own modules are. */
const node = oneOf("jest next nest jss osc urllib", "/");

const libraries: Record<string, RegExp> = {
  python,
  java,
  c: native,
  cpp: native,
  javascript: node,
  typescript: node,
};

export function isKnownLibrary(name: string, language: string): boolean {
  return libraries[language]?.test(name) ?? false;
}

export function missingError(name: string, language: string): Error {
  return isKnownLibrary(name, language) ? new MissingLibrary(name) : new MissingFile(name);
}
