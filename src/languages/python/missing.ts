import { type Missing, oneOf } from "../missing.js";

export const missing: Missing = {
  libraries: oneOf(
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
  ),
  names: [/has no attribute .(\w+)/, /.(\w+). is not defined/, /(?:cannot import name|No module named) .(.+?)'/],
  fileFor: (imported) => `${imported}.py`,
  isBroken: () => true,
};
